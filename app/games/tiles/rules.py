"""Sliding Tiles: restore a picture by sliding its tiles into the one blank cell."""

from string import ascii_lowercase
from typing import NamedTuple, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.games.tiles.dealer import BLANK, shuffle, solved
from app.games.tiles.scene import board_scene
from app.rules import puzzle
from app.rules.contract import Forbidden, Message, Moment, Move, Outcome, Past, Rules, Scene
from app.rules.grid import steps_between


class Mode(NamedTuple):
    size: int
    par: int
    undos_kept: int | None
    """None keeps them all."""


MODES = {"easy": Mode(3, 22, None), "medium": Mode(4, 36, 5), "hard": Mode(5, 74, 3)}


class SlideTile(Move):
    """Slide the tile in this cell into the blank beside it."""

    slide: int = Field(ge=0)


class TilesState(puzzle.ParPuzzle):
    trail: str
    """One letter a move, because `easy` keeps them all and a long game must stay cheap."""


class TilesView(TypedDict):
    """A board.

    `trail` lists the cells that undos take the blank back to, oldest first, with `a` for cell 0.
    `undos_kept` is its greatest length, or null for no limit. A replay has neither.
    """

    size: int
    cells: list[int]
    moves: int
    par: int
    trail: NotRequired[str]
    undos_kept: NotRequired[int | None]


class Tiles(Rules[TilesState]):
    modes = tuple(MODES)
    moves = (SlideTile, puzzle.Undo)
    view_type = TilesView
    tie_units = ("moves (with undos)", "ms")

    def deal(self, mode: str, moment: Moment) -> TilesState:
        size, par, _ = MODES[mode]
        cells = shuffle(size, par, moment.draws("deal"))
        return {**puzzle.opening(mode, cells), "size": size, "moves": 0, "par": par, "trail": ""}

    def apply(self, state: TilesState, move: Move, moment: Moment) -> TilesState:
        if isinstance(move, SlideTile):
            return _slide(state, move.slide, moment)
        if not state["trail"]:
            raise puzzle.NothingToUndo
        after = _move_blank(state, ascii_lowercase.index(state["trail"][-1]), moment)
        return {**after, "moves": state["moves"] - 1, "trail": state["trail"][:-1]}

    def view(self, state: TilesState, moment: Moment) -> TilesView:
        return {
            **self.replay_view(state, moment),
            "trail": state["trail"],
            "undos_kept": MODES[state["mode"]].undos_kept,
        }

    def replay_view(self, state: TilesState, moment: Moment) -> TilesView:
        return {
            "size": state["size"],
            "cells": state["cells"],
            "moves": state["moves"],
            "par": state["par"],
        }

    def outcome(self, state: TilesState, seat: int) -> Outcome:
        return puzzle.par_outcome(state)

    def scene(self, state: TilesState, moment: Moment, past: Past[TilesState]) -> Scene:
        return board_scene(state, past.before)


def _slide(state: TilesState, cell: int, moment: Moment) -> TilesState:
    puzzle.check_on_board(cell, state)
    blank = state["cells"].index(BLANK)
    if steps_between(cell, blank, state["size"]) != 1:
        raise Forbidden("not_beside_blank", Message("Only a tile next to the blank can slide."))
    after = _move_blank(state, cell, moment)
    after["moves"] += 1
    after["trail"] += ascii_lowercase[blank]
    if kept := MODES[state["mode"]].undos_kept:
        after["trail"] = after["trail"][-kept:]
    if after["cells"] == solved(state["size"]):
        after["status"] = "won"
    return after


def _move_blank(state: TilesState, cell: int, moment: Moment) -> TilesState:
    after = puzzle.next_turn(state, moment)
    cells = after["cells"]
    cells[cells.index(BLANK)] = cells[cell]
    cells[cell] = BLANK
    return after
