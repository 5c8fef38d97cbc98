"""Pipelines: turn pipes until water runs from the start to the end."""

from typing import NamedTuple, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.games.pipes.dealer import lay_out, turned
from app.rules import puzzle
from app.rules.contract import Forbidden, Moment, Move, Outcome, Rules
from app.rules.grid import OPPOSITE, neighbours

UNDOS_KEPT = 3


class Mode(NamedTuple):
    size: int
    pars: range


MODES = {
    "small": Mode(5, range(8, 11)),
    "medium": Mode(7, range(13, 16)),
    "large": Mode(9, range(18, 21)),
}


class Rotate(Move):
    """Turn the pipe in this cell a quarter clockwise."""

    rotate: int = Field(ge=0)


class PipesState(puzzle.ParPuzzle):
    start: int
    end: int
    trail: list[int]


class PipesView(TypedDict):
    """A board. `trail`, which a replay lacks, lists the cells that can be undone, oldest first."""

    size: int
    cells: list[int]
    start: int
    end: int
    moves: int
    par: int
    trail: NotRequired[list[int]]


class Pipes(Rules[PipesState]):
    modes = tuple(MODES)
    moves = (Rotate, puzzle.Undo)
    view_type = PipesView
    tie_units = ("moves (with undos)", "ms")

    def deal(self, mode: str, moment: Moment) -> PipesState:
        size, pars = MODES[mode]
        layout = lay_out(size, pars, moment.draws("deal"))
        return {
            **puzzle.opening(mode, layout.cells),
            "size": size,
            "moves": 0,
            "par": layout.par,
            "start": layout.start,
            "end": layout.end,
            "trail": [],
        }

    def apply(self, state: PipesState, move: Move, moment: Moment) -> PipesState:
        if isinstance(move, Rotate):
            return _rotate(state, move.rotate, moment)
        if not state["trail"]:
            raise puzzle.NothingToUndo
        after = _turn(state, state["trail"][-1], -1, moment)
        return {**after, "trail": state["trail"][:-1]}

    def view(self, state: PipesState, moment: Moment) -> PipesView:
        return {**self.replay_view(state, moment), "trail": state["trail"]}

    def replay_view(self, state: PipesState, moment: Moment) -> PipesView:
        return {
            "size": state["size"],
            "cells": state["cells"],
            "start": state["start"],
            "end": state["end"],
            "moves": state["moves"],
            "par": state["par"],
        }

    def outcome(self, state: PipesState, seat: int) -> Outcome:
        return puzzle.par_outcome(state)


def _rotate(state: PipesState, cell: int, moment: Moment) -> PipesState:
    puzzle.check_on_board(cell, state)
    if cell in (state["start"], state["end"]):
        raise Forbidden("fixed_pipe", "The start and the end do not turn.")
    after = _turn(state, cell, 1, moment)
    after["trail"] = [*state["trail"], cell][-UNDOS_KEPT:]
    if _water_reaches_end(after):
        after["status"] = "won"
    return after


def _turn(state: PipesState, cell: int, quarters: int, moment: Moment) -> PipesState:
    after = puzzle.next_turn(state, moment)
    after["cells"][cell] = turned(state["cells"][cell], quarters)
    after["moves"] += quarters
    return after


def _water_reaches_end(state: PipesState) -> bool:
    cells, beyond = state["cells"], neighbours(state["size"])
    wet = [state["start"]]
    for cell in wet:
        for side, other in beyond[cell].items():
            if cells[cell] & side and cells[other] & OPPOSITE[side] and other not in wet:
                wet.append(other)
    return state["end"] in wet
