"""One set of cases, run against both the Python rules and the pages' `predict.js`."""

import random

import pytest

from app.games.game4096.rules import Game4096
from app.rules.contract import Forbidden
from tests.support.games import GAMES
from tests.support.javascript import call_each
from tests.support.solvers import solve_pipes, solve_tiles
from tests.support.table import Table

RULES = {game: GAMES[game].rules_by_mode for game in ("tiles", "pipes", "4096")}
UNDO = {"undo": True}
LEFT, RIGHT, UP, DOWN = ({"slide": way} for way in ("left", "right", "up", "down"))
ONE_SLIDE_LEFT = [1, 2, 3, 4, 5, 6, 7, 0, 8]
# Water starts at the top left, facing east, and must enter the bottom right from the north.
PIPES = {"size": 3, "start": 0, "end": 8, "par": 1}
ONE_TURN_LEFT = [2, 14, 12, 5, 3, 10, 5, 5, 1]
# Three rows that hang on the left column. The source, in the middle, still stands upright.
NET = {"size": 3, "start": 4, "par": 1, "cells": [6, 10, 8, 7, 5, 8, 3, 10, 8]}
# Its draw puts a 2 on the last free cell, however many from 1 to 15 there are.
LAST_FREE = {"draws": [3_603_599] * 64}
NO_MERGES = [8, 16, 32, 64, 16, 32, 64, 128, 8, 16, 32, 64]


def top_row(*tiles):
    return {"cells": [*tiles, *[0] * 12], **LAST_FREE}


def after_slide(*tiles):
    return [*tiles, *[0] * 11, 2]


# Name: game, mode, what differs from a deal, the move, and what must follow (None: refused).
CASES = {
    "a tile slides into the blank": (
        *("tiles", "easy", {"cells": ONE_SLIDE_LEFT}, {"slide": 4}),
        {"cells": [1, 2, 3, 4, 0, 6, 7, 5, 8], "moves": 1, "trail": "h", "score": 0},
    ),
    "a tile does not slide diagonally": (
        *("tiles", "easy", {"cells": ONE_SLIDE_LEFT}, {"slide": 3}),
        None,
    ),
    "a tile does not slide round the edge": (
        *("tiles", "easy", {"cells": [1, 2, 0, 3, 4, 5, 6, 7, 8]}, {"slide": 3}),
        None,
    ),
    "the blank does not slide": ("tiles", "easy", {"cells": ONE_SLIDE_LEFT}, {"slide": 7}, None),
    "no tile lies below the board": (
        *("tiles", "easy", {"cells": ONE_SLIDE_LEFT}, {"slide": 10}),
        None,
    ),
    "a win at par scores 10,000": (
        *("tiles", "easy", {"cells": ONE_SLIDE_LEFT, "moves": 21}, {"slide": 8}),
        {"status": "won", "score": 10_000},
    ),
    "half a point rounds up": (
        *("tiles", "medium", {"cells": [*range(1, 15), 0, 15], "moves": 127}, {"slide": 15}),
        {"status": "won", "score": 2813},
    ),
    "an undo slides back and comes off the counter": (
        *("tiles", "easy", {"cells": ONE_SLIDE_LEFT, "moves": 2, "trail": "be"}, UNDO),
        {"cells": [1, 2, 3, 4, 0, 6, 7, 5, 8], "moves": 1, "trail": "b"},
    ),
    "a new tiles game has nothing to undo": ("tiles", "easy", {}, UNDO, None),
    "a pipe turns clockwise": (
        *("pipes", "small", {**PIPES, "cells": ONE_TURN_LEFT}, {"rotate": 2}),
        {"cells": [2, 14, 9, 5, 3, 10, 5, 5, 1], "moves": 1, "status": "playing", "score": 0},
    ),
    "water at the end wins despite open ends": (
        *("pipes", "small", {**PIPES, "cells": ONE_TURN_LEFT, "moves": 2}, {"rotate": 5}),
        {"status": "won", "score": 3333},
    ),
    "water does not enter the end by a closed side": (
        *("pipes", "small", {**PIPES, "cells": [*ONE_TURN_LEFT[:8], 8]}, {"rotate": 5}),
        {"status": "playing"},
    ),
    "water does not run round the edge": (
        *("pipes", "small", {**PIPES, "cells": [2, 10, 5, 10, 10, 12, 5, 5, 1]}, {"rotate": 2}),
        {"status": "playing"},
    ),
    "the start is fixed": ("pipes", "small", {"start": 0}, {"rotate": 0}, None),
    "the end is fixed": ("pipes", "small", {"end": 24}, {"rotate": 24}, None),
    "no pipe lies beyond the board": ("pipes", "small", {}, {"rotate": 25}, None),
    "an undo turns back and comes off the counter": (
        *("pipes", "small", {**PIPES, "cells": ONE_TURN_LEFT, "moves": 1, "trail": [4]}, UNDO),
        {"cells": [2, 14, 12, 5, 9, 10, 5, 5, 1], "moves": 0, "trail": []},
    ),
    "a new pipes game has nothing to undo": ("pipes", "small", {}, UNDO, None),
    "a net's source turns, and water in every pipe wins": (
        *("pipes", "net", NET, {"rotate": 4}),
        {"status": "won", "score": 10_000},
    ),
    "a net with a dry pipe is not won": (
        *("pipes", "net", {**NET, "cells": [*NET["cells"][:8], 1]}, {"rotate": 4}),
        {"status": "playing"},
    ),
    "a net with an open end is not won": (
        *("pipes", "net", {**NET, "cells": [*NET["cells"][:8], 10]}, {"rotate": 4}),
        {"status": "playing"},
    ),
    "a net with a loop is not won": (
        *("pipes", "net", {**NET, "cells": [6, 10, 12, 7, 5, 9, 3, 10, 8]}, {"rotate": 4}),
        {"status": "playing"},
    ),
    "no pipe lies beyond a net": ("pipes", "net", {}, {"rotate": 49}, None),
    "2 2 2 2 gives 4 4": (
        *("4096", "classic", top_row(2, 2, 2, 2), LEFT),
        {"cells": after_slide(4, 4, 0, 0), "score": 8},
    ),
    "2 2 2 gives 4 2": (
        *("4096", "classic", top_row(2, 2, 2, 0), LEFT),
        {"cells": after_slide(4, 2, 0, 0), "score": 4},
    ),
    "tiles merge from the side that they slide toward": (
        *("4096", "classic", top_row(2, 2, 2, 0), RIGHT),
        {"cells": after_slide(0, 0, 2, 4)},
    ),
    "a tile merges once a move": (
        *("4096", "classic", top_row(4, 4, 8, 16), LEFT),
        {"cells": after_slide(8, 8, 16, 0), "score": 8},
    ),
    "tiles merge across a gap": (
        *("4096", "classic", top_row(8, 0, 0, 8), LEFT),
        {"cells": after_slide(16, 0, 0, 0)},
    ),
    "tiles do not merge across a tile": ("4096", "classic", top_row(2, 4, 2, 0), LEFT, None),
    "a slide that changes nothing is no move": ("4096", "classic", {}, UP, None),
    "a draw that ends in 0 gives a 4": (
        *("4096", "classic", {"draws": [10] * 64}, DOWN),
        {"cells": [0, 4, *[0] * 10, 2, 0, 0, 0], "score": 0},
    ),
    "a full board with no merge is lost": (
        *("4096", "classic", {"cells": [0, 2, 4, 8, *NO_MERGES], **LAST_FREE}, LEFT),
        {"status": "lost"},
    ),
    "a full board with a merge in a row plays on": (
        *("4096", "classic", {"cells": [0, 2, 4, 2, *NO_MERGES], **LAST_FREE}, LEFT),
        {"status": "playing"},
    ),
    "a full board with a merge in a column plays on": (
        *("4096", "classic", {"cells": [0, 8, 4, 8, *NO_MERGES], **LAST_FREE}, LEFT),
        {"status": "playing"},
    ),
    "full-board is lost even with a merge left": (
        *("4096", "full-board", {"cells": [0, 2, 4, 2, *NO_MERGES], **LAST_FREE}, LEFT),
        {"status": "lost"},
    ),
    "2048 does not win": (
        "4096",
        "classic",
        top_row(1024, 1024, 0, 0),
        LEFT,
        {"status": "playing"},
    ),
    **{
        f"4096 wins on the last possible move in {mode}": (
            *("4096", mode, {"cells": [2048, 2048, 4, 8, *NO_MERGES], **LAST_FREE}, LEFT),
            {"status": "won", "score": 4096, "cells": [4096, 4, 8, 2, *NO_MERGES]},
        )
        for mode in Game4096.modes
    },
}


def flat(play):
    return {"status": play["status"], "score": play["score"], **play["view"]}


def referee(table, move):
    try:
        table.move(move)
    except Forbidden:
        return None
    return flat(table.play)


def page(game, calls):
    changes = call_each(f"games/{game}/predict.js", "predict", calls)
    pairs = zip(calls, changes, strict=True)
    return [change and flat({**play, **change}) for (play, _), change in pairs]


@pytest.mark.parametrize("name", CASES)
def test_rules_and_page_both_hold_that(name):
    game, mode, position, move, expected = CASES[name]
    table = Table(RULES[game][mode], mode)
    table.state |= position
    for result in (*page(game, [(table.play, move)]), referee(table, move)):
        assert (result and {field: result[field] for field in expected or result}) == expected


def blunders_then_a_win(table, kind, solve, dice):
    for _ in range(150):
        cell = dice.randrange(len(table.view["cells"]) + 1)
        yield UNDO if dice.random() < 0.15 else {kind: cell}
    yield from solve(table.view)


def whole_game(game, table, dice):
    if game == "4096":
        return iter(lambda: dice.choice([LEFT, RIGHT, UP, DOWN]), None)
    kind, solve = ("slide", solve_tiles) if game == "tiles" else ("rotate", solve_pipes)
    return blunders_then_a_win(table, kind, solve, dice)


@pytest.mark.parametrize(("game", "mode"), [(g, mode) for g in RULES for mode in RULES[g]])
def test_the_page_predicts_every_move_of_whole_games(game, mode):
    calls, verdicts = [], []
    for seed in range(4):
        table = Table(RULES[game][mode], mode, seed)
        for move in whole_game(game, table, random.Random(seed)):
            calls.append((table.play, move))
            verdicts.append(referee(table, move))
            if table.outcome.status != "playing":
                break
        assert table.outcome.status != "playing"
        calls.append((table.play, UNDO if game != "4096" else LEFT))
        verdicts.append(None)
    for verdict in filter(None, verdicts):
        if "draws" in verdict:
            # The newest draw is the one thing that the page cannot know.
            verdict["draws"] = verdict["draws"][:-1]
    assert page(game, calls) == verdicts


def test_the_page_makes_no_4096_move_once_its_draws_have_run_out():
    table = Table(Game4096())
    table.state["draws"] = []
    assert page("4096", [(table.play, DOWN)]) == [None]
