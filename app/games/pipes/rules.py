"""Pipelines: turn pipes until water runs from the start to the end, or to every pipe."""

from abc import abstractmethod
from typing import NamedTuple, NotRequired, TypeVar

from pydantic import Field
from typing_extensions import TypedDict

from app.games.pipes.dealer import lay_out, turned
from app.games.pipes.net_dealer import lay_out_net
from app.games.pipes.scene import board_scene
from app.rules import puzzle
from app.rules.contract import Forbidden, Message, Moment, Move, Outcome, Past, Rules, Scene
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
NET = Mode(7, range(60, 66))


class Rotate(Move):
    """Turn the pipe in this cell a quarter clockwise."""

    rotate: int = Field(ge=0)


class Board(puzzle.ParPuzzle):
    start: int
    trail: list[int]


class PipesState(Board):
    end: int


B = TypeVar("B", bound=Board)


class PipesView(TypedDict):
    """A board. `trail`, which a replay lacks, lists the cells that can be undone, oldest first."""

    size: int
    cells: list[int]
    start: int
    end: int
    moves: int
    par: int
    trail: NotRequired[list[int]]


class NetView(TypedDict):
    """A board of the mode `net`. Water comes from `start`, and there is no `end`."""

    size: int
    cells: list[int]
    start: int
    moves: int
    par: int
    trail: NotRequired[list[int]]


class _Turning(Rules[B]):
    """What all modes share: turning, undoing and scoring."""

    moves = (Rotate, puzzle.Undo)
    tie_units = ("moves (with undos)", "ms")

    @abstractmethod
    def is_solved(self, state: B) -> bool: ...

    def fixed_cells(self, state: B) -> tuple[int, ...]:
        return ()

    def apply(self, state: B, move: Move, moment: Moment) -> B:
        if isinstance(move, Rotate):
            return self._rotate(state, move.rotate, moment)
        if not state["trail"]:
            raise puzzle.NothingToUndo
        after = _turn(state, state["trail"][-1], -1, moment)
        after["trail"] = state["trail"][:-1]
        return after

    def outcome(self, state: B, seat: int) -> Outcome:
        return puzzle.par_outcome(state)

    def scene(self, state: B, moment: Moment, past: Past[B]) -> Scene:
        wet = _wet_cells(state)
        was_wet = _wet_cells(past.before) if past.before else wet
        return board_scene(state, self.fixed_cells(state) or (state["start"],), wet, was_wet)

    def _rotate(self, state: B, cell: int, moment: Moment) -> B:
        puzzle.check_on_board(cell, state)
        if cell in self.fixed_cells(state):
            raise Forbidden("fixed_pipe", Message("The start and the end do not turn."))
        after = _turn(state, cell, 1, moment)
        after["trail"] = [*state["trail"], cell][-UNDOS_KEPT:]
        if self.is_solved(after):
            after["status"] = "won"
        return after


class Pipes(_Turning[PipesState]):
    """The modes that one route wins."""

    modes = tuple(MODES)
    view_type = PipesView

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

    def fixed_cells(self, state: PipesState) -> tuple[int, ...]:
        return state["start"], state["end"]

    def is_solved(self, state: PipesState) -> bool:
        return state["end"] in _wet_cells(state)


class Net(_Turning[Board]):
    """The mode in which every pipe must get water, with no open end and no loop."""

    modes = ("net",)
    view_type = NetView

    def deal(self, mode: str, moment: Moment) -> Board:
        layout = lay_out_net(NET.size, NET.pars, moment.draws("deal"))
        return {
            **puzzle.opening(mode, layout.cells),
            "size": NET.size,
            "moves": 0,
            "par": layout.par,
            "start": layout.start,
            "trail": [],
        }

    def view(self, state: Board, moment: Moment) -> NetView:
        return {**self.replay_view(state, moment), "trail": state["trail"]}

    def replay_view(self, state: Board, moment: Moment) -> NetView:
        return {
            "size": state["size"],
            "cells": state["cells"],
            "start": state["start"],
            "moves": state["moves"],
            "par": state["par"],
        }

    def is_solved(self, state: Board) -> bool:
        # Joining n pipes takes n - 1 joints. Any further opening is an open end, or in a loop.
        cells = state["cells"]
        has_no_spare = sum(pipe.bit_count() for pipe in cells) == 2 * (len(cells) - 1)
        return has_no_spare and len(_wet_cells(state)) == len(cells)


def _turn(state: B, cell: int, quarters: int, moment: Moment) -> B:
    after = puzzle.next_turn(state, moment)
    after["cells"][cell] = turned(state["cells"][cell], quarters)
    after["moves"] += quarters
    return after


def _wet_cells(state: Board) -> list[int]:
    cells, beyond = state["cells"], neighbours(state["size"])
    wet = [state["start"]]
    for cell in wet:
        for side, other in beyond[cell].items():
            if cells[cell] & side and cells[other] & OPPOSITE[side] and other not in wet:
                wet.append(other)
    return wet
