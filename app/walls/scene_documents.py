"""Scenes as a wall's stream carries them."""

import unicodedata
from dataclasses import fields
from operator import attrgetter
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.contract import Cell, Scene

CELL_DEFAULTS = {each.name: each.default for each in fields(Cell)}
CELL_VALUES = attrgetter(*CELL_DEFAULTS)


class BoardDocument(TypedDict):
    """A game's scene. Each cell has those fields of the rules' `Cell` that differ from the default.

    The cells' times count from `started_ms`.
    """

    title: str
    started_ms: int
    columns: int
    rows: int
    needs: int
    stretches: bool
    cells: list[dict[str, Any]]


class CardDocument(TypedDict):
    """Lines of capitals, from the most important to the least. `colour` is the score's."""

    score: str
    name: str
    title: str
    colour: str


class SceneDocument(TypedDict):
    """What a matrix shows from `at_ms` on. With a board, the card stands beside it if it can."""

    at_ms: int
    board: NotRequired[BoardDocument]
    card: NotRequired[CardDocument]


def describe_board(scene: Scene, started_ms: int, title: str = "") -> BoardDocument:
    return {
        "title": title,
        "started_ms": started_ms,
        "columns": scene.columns,
        "rows": scene.rows,
        "needs": scene.needs,
        "stretches": scene.stretches,
        "cells": [_describe_cell(cell) for cell in scene.cells],
    }


def describe_card(score: str, name: str | None, title: str, colour: str) -> CardDocument:
    name = _in_capitals(name or "")
    return {"score": score, "name": name, "title": _in_capitals(title), "colour": colour}


def _describe_cell(cell: Cell) -> dict[str, Any]:
    pairs = zip(CELL_DEFAULTS.items(), CELL_VALUES(cell), strict=True)
    return {name: value for (name, usual), value in pairs if value != usual}


def _in_capitals(text: str) -> str:
    """Drops accents, since the pixel font has none. Other letters stay, and cannot be drawn."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'")).upper()
    return "".join(each for each in letters if not unicodedata.combining(each))
