"""Reads the scenes of an event. A bad value raises `ValueError` or `TypeError`."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from hardware_bridge.frames.picture import Colour
from hardware_bridge.frames.scene import Board, Card, Cell, Scene

MAX_TIME_MS = 2**53
MAX_SIDE = 128
MAX_TEXT_LENGTH = 100


def parse_scenes(listed: list[dict[str, Any]]) -> list[Scene]:
    """Returns scenes in the order of their times. Unknown fields are passed over."""
    scenes = [Scene(**_known_fields(each)) for each in listed]
    return sorted(scenes, key=lambda scene: scene.at_ms)


@lru_cache(maxsize=256)
def parse_colour(text: str) -> Colour:
    if len(text) != len("#rrggbb") or text[0] != "#":
        raise ValueError(text)
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue


def _known_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: PARSERS[name](value) for name, value in dict.items(fields) if name in PARSERS}


def _board(fields: dict[str, Any]) -> Board:
    board = Board(**_known_fields(fields))
    if any(cell.width > board.columns or cell.height > board.rows for cell in board.cells):
        raise ValueError("a cell is larger than its board")
    return board


def _within(minimum: int, maximum: int, kind: type = float) -> Callable[[float], Any]:
    def parse(number: float) -> Any:
        if not minimum <= number <= maximum:
            raise ValueError(number)
        return kind(number)

    return parse


def _text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(text)
    return text[:MAX_TEXT_LENGTH]


PARSERS: dict[str, Callable[[Any], Any]] = {
    "board": _board,
    "card": lambda fields: Card(**_known_fields(fields)),
    "cells": lambda cells: [Cell(**_known_fields(cell)) for cell in cells],
    "stretches": bool,
    "sides": _within(0, 15, int),
    **dict.fromkeys(("columns", "rows", "needs"), _within(1, MAX_SIDE, int)),
    **dict.fromkeys(("x", "y", "from_x", "from_y"), _within(-MAX_SIDE, MAX_SIDE)),
    **dict.fromkeys(("width", "height"), _within(0, MAX_SIDE)),
    **dict.fromkeys(
        ("at_ms", "started_ms", "start_ms", "end_ms", "effect_ms"),
        _within(-MAX_TIME_MS, MAX_TIME_MS, int),
    ),
    **dict.fromkeys(("colour", "from_colour"), parse_colour),
    **dict.fromkeys(("shape", "effect", "label", "short_label", "score", "name", "title"), _text),
}
