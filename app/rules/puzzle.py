"""What the puzzles share: the check on pace, undo, and the score against par."""

from typing import TypeVar

from typing_extensions import TypedDict

from app.rules.contract import Forbidden, Moment, Move, Outcome, Status, UnrankedReason, Yes
from app.rules.messages import Message

MAX_TURNS_PER_SECOND = 25
TURNS_BEFORE_PACE_COUNTS = 20
SCORE_AT_PAR = 10_000
SLIDE_MS = 110
"""How long a tile takes to slide on a matrix."""
MIN_PAUSE_BEFORE_SLIDE_MS = 400


class Undo(Move):
    """Take back the last move. It comes off the move counter, so it costs no points."""

    undo: Yes


class NothingToUndo(Forbidden):
    def __init__(self) -> None:
        super().__init__("nothing_to_undo", Message("There is nothing to undo."))


class Puzzle(TypedDict):
    mode: str
    status: Status
    cells: list[int]
    turns: int
    """Every accepted move, undos included."""
    elapsed_ms: int
    unranked: UnrankedReason | None


class ParPuzzle(Puzzle):
    size: int
    moves: int
    par: int


P = TypeVar("P", bound=Puzzle)


def opening(mode: str, cells: list[int]) -> Puzzle:
    return {
        "mode": mode,
        "status": "playing",
        "cells": cells,
        "turns": 0,
        "elapsed_ms": 0,
        "unranked": None,
    }


def next_turn(state: P, moment: Moment) -> P:
    """Returns a copy of the state, with cells of its own and one more turn counted.

    Pace is judged on totals since the deal, so moves that arrive in a bunch cost no rank.
    """
    after = state.copy()
    after["cells"] = state["cells"].copy()
    after["turns"] = turns = state["turns"] + 1
    after["elapsed_ms"] = moment.elapsed_ms
    too_fast = turns * 1000 > MAX_TURNS_PER_SECOND * moment.elapsed_ms
    if too_fast and turns >= TURNS_BEFORE_PACE_COUNTS:
        after["unranked"] = "too_fast"
    return after


def has_time_to_slide(before: Puzzle, state: Puzzle) -> bool:
    """Says whether a scene should show the move between two states as a slide.

    In quick play the pieces jump, since passing ones would use up their pixels' flash limit.
    """
    pause_ms = state["elapsed_ms"] - before["elapsed_ms"]
    return state["turns"] > before["turns"] and pause_ms >= MIN_PAUSE_BEFORE_SLIDE_MS


def check_on_board(cell: int, state: ParPuzzle) -> None:
    last = len(state["cells"]) - 1
    if cell > last:
        raise Forbidden(
            "no_such_cell", Message("This board's cells run from 0 to {last}.", last=last)
        )


def outcome(state: Puzzle, score: int) -> Outcome:
    return Outcome(
        status=state["status"],
        score=score,
        recorded=state["status"] != "playing",
        ties=(state["turns"], state["elapsed_ms"]),
        unranked=state["unranked"],
    )


def par_outcome(state: ParPuzzle) -> Outcome:
    if state["status"] != "won":
        return outcome(state, 0)
    # Halves round up, as they do in the page; Python's `round` takes them to the even number.
    moves = state["moves"]
    return outcome(state, (2 * SCORE_AT_PAR * state["par"] + moves) // (2 * moves))
