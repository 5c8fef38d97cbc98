"""4096: slide the tiles, merge equal ones, and build a tile of 4096."""

from base64 import b64encode
from functools import lru_cache
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.games.game4096 import scene
from app.rules import puzzle
from app.rules.contract import Forbidden, Message, Moment, Move, Outcome, Past, Rules, Scene, Status

EMPTY = 0
WINNING_TILE = 4096
DRAWS_AHEAD = 64
PRACTICE_TURNS = 3_000
"""How far practice knows its draws. A win takes 1,900 turns, and these add up to 6,600."""
# Ten times the least common multiple of 1 to 15: fair to any number of free cells.
DRAW_RANGE = 10 * 360_360

_ROWS = [range(first, first + 4) for first in range(0, 16, 4)]
_COLUMNS = [range(first, 16, 4) for first in range(4)]
# The cells of each line, from the side that the tiles slide toward.
LINES = {
    "up": _COLUMNS,
    "left": _ROWS,
    "down": [column[::-1] for column in _COLUMNS],
    "right": [row[::-1] for row in _ROWS],
}


class SlideAll(Move):
    """Slide every tile as far as it goes. At least one must move or merge."""

    slide: Literal["up", "left", "down", "right"]


class Game4096State(puzzle.Puzzle):
    score: int
    draws: list[int]


class Game4096View(TypedDict):
    """A board. `draws` decide the next 64 new tiles, so that a page need not wait for them.

    A draw `n` gives a 4 if `n mod 10` is 0, and else a 2. The tile goes to free cell number
    `(n div 10) mod (free cells)`, counted from 0 in reading order. A replay has only `cells`.

    In unfinished practice, `upcoming` has the draws after those, up to turn 3,000. Each is three
    big-endian bytes, and so four letters of Base64.
    """

    cells: list[int]
    moves: NotRequired[int]
    draws: NotRequired[list[int]]
    upcoming: NotRequired[str]


class Game4096(Rules[Game4096State]):
    modes = ("classic", "full-board")
    moves = (SlideAll,)
    view_type = Game4096View
    tie_units = ("moves", "ms")
    recent_entries_needed = 1

    def deal(self, mode: str, moment: Moment) -> Game4096State:
        draws = [_draw(turn, moment) for turn in range(DRAWS_AHEAD)]
        return {**puzzle.opening(mode, [2] + [EMPTY] * 15), "score": 0, "draws": draws}

    def apply(self, state: Game4096State, move: Move, moment: Moment) -> Game4096State:
        assert isinstance(move, SlideAll)
        cells, points = _slide(state["cells"], move.slide)
        if cells == state["cells"]:
            raise Forbidden("nothing_moves", Message("No tile can slide that way."))
        draw, *later_draws = state["draws"]
        free = [cell for cell, tile in enumerate(cells) if tile == EMPTY]
        cells[free[draw // 10 % len(free)]] = 4 if draw % 10 == 0 else 2
        return {
            **puzzle.next_turn(state, moment),
            "cells": cells,
            "status": _status(cells, state["mode"]),
            "score": state["score"] + points,
            "draws": [*later_draws, _draw(state["turns"] + DRAWS_AHEAD, moment)],
        }

    def view(self, state: Game4096State, moment: Moment) -> Game4096View:
        return {"cells": state["cells"], "moves": state["turns"], "draws": state["draws"]}

    def practice_view(self, state: Game4096State, moment: Moment) -> Game4096View:
        upcoming = _packed_draws(moment.key)[4 * (state["turns"] + DRAWS_AHEAD) :]
        return {**self.view(state, moment), "upcoming": upcoming}

    def replay_view(self, state: Game4096State, moment: Moment) -> Game4096View:
        return {"cells": state["cells"]}

    def outcome(self, state: Game4096State, seat: int) -> Outcome:
        return puzzle.outcome(state, state["score"])

    def scene(self, state: Game4096State, moment: Moment, past: Past[Game4096State]) -> Scene:
        if not past.before or not puzzle.has_time_to_slide(past.before, state):
            return scene.at_rest(state["cells"])
        lines = LINES[past.recent[-1].fields["slide"]]
        return scene.sliding(past.before["cells"], state["cells"], lines, state["elapsed_ms"])


def _draw(turn: int, moment: Moment) -> int:
    return moment.draws(f"tile {turn}").below(DRAW_RANGE)


@lru_cache(maxsize=512)
def _packed_draws(key: bytes) -> str:
    moment = Moment(0, key)
    draws = (_draw(turn, moment).to_bytes(3) for turn in range(PRACTICE_TURNS))
    return b64encode(b"".join(draws)).decode()


def _slide(cells: list[int], direction: str) -> tuple[list[int], int]:
    """The cells after a slide, and the points for its merges."""
    after, points = [EMPTY] * len(cells), 0
    for line in LINES[direction]:
        waiting = [cells[cell] for cell in line if cells[cell] != EMPTY]
        for cell in line:
            if not waiting:
                break
            after[cell] = waiting.pop(0)
            if waiting and waiting[0] == after[cell]:
                after[cell] += waiting.pop(0)
                points += after[cell]
    return after, points


def _status(cells: list[int], mode: str) -> Status:
    if WINNING_TILE in cells:
        return "won"
    if EMPTY in cells:
        return "playing"
    # On a full board only a merge is a move, and one that works leftward works rightward too.
    can_merge = any(_slide(cells, direction)[0] != cells for direction in ("left", "up"))
    return "playing" if can_merge and mode == "classic" else "lost"
