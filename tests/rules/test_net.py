"""The mode `net` of Pipelines: its deals, and the reasons that its hints give."""

import random
import re

from app.games.pipes.deduction import is_deducible
from app.games.pipes.rules import Net
from tests.support.javascript import call_each, run_script
from tests.support.solvers import FACING, beside, net_solutions, solve_net, ways_to_lie
from tests.support.table import Table

HINTS = """
const { findHint, followHints } = await load("coach/solving.js");
const solver = await load("games/pipes/solver.js");
return input.map((start) => {
  const plays = [start, ...[...followHints(solver, start)].map(({ play }) => play)];
  return plays.slice(0, -1).map((play) => ({ ...findHint(solver, play), cells: play.view.cells }));
});
"""
SIDES = {"above": 1, "up": 1, "right": 2, "below": 4, "down": 4, "left": 8}
TURNS = {"once": 1, "twice": 2, "three times": 3}


def test_each_deal_has_one_solution_and_par_is_its_fewest_turns():
    tables = [Table(Net(), seed=seed) for seed in range(60)]
    assert len({tuple(table.view["cells"]) for table in tables}) == len(tables)
    assert {table.view["par"] for table in tables} == set(range(60, 66))
    for table in tables:
        assert len(table.view["cells"]) == 49
        assert all(len(ways_to_lie(pipe)) > 1 for pipe in table.view["cells"])
        assert len(net_solutions(table.view)) == 1
        for move in solve_net(table.view):
            assert table.outcome.status == "playing"
            table.move(move, after_ms=100)
        assert table.view["moves"] == table.view["par"]
        assert (table.outcome.score, table.outcome.unranked) == (10_000, None)


def test_a_net_with_two_solutions_is_not_deducible():
    cells = [2, 10, 14, 8, 2, 14, 11, 8, 6, 11, 14, 12, 1, 2, 9, 1]
    assert len(net_solutions({"cells": cells, "size": 4})) == 2
    assert not is_deducible(cells, 4)


def test_a_stored_deal_stays_the_same():
    assert Table(Net(), seed=1).view["cells"][:14] == [
        8,
        6,
        8,
        10,
        5,
        9,
        4,
        2,
        11,
        10,
        11,
        5,
        13,
        5,
    ]


def test_every_hint_is_true_and_its_reasons_leave_one_way():
    tables = [Table(Net(), seed=seed) for seed in range(8)]
    for seed, table in enumerate(tables):
        for cell in random.Random(seed).choices(range(49), k=seed % 2 * 80):
            table.move({"rotate": cell})
    told = ""
    for table, hints in zip(tables, run_script(HINTS, [t.play for t in tables]), strict=True):
        [solution] = net_solutions(table.view)
        assert len(hints) == len(solve_net(table.view))
        for hint in hints:
            assert all(hint["cells"][cell] == solution[cell] for cell in hint["ticked"])
            assert ways_left_by(hint) == [solution[hint["cell"]]]
            told += hint["text"]
    assert all(words in told for words in ("board", "join", "closed", "cut it off", "loop"))


def ways_left_by(hint):
    """Reads a hint as a player would, and checks the pipe and the turns that it names."""
    action, *reasons = hint["text"].split(". ")
    row, column, count = re.fullmatch(r"Hint: turn row (\d), column (\d) (.+)", action).groups()
    assert divmod(hint["cell"], 7) == (int(row) - 1, int(column) - 1)
    around, every = beside(hint["cell"], 7), ways_to_lie(hint["cells"][hint["cell"]])
    ways = every
    for reason in reasons:
        sides = [SIDES[word] for word in re.findall(r"\w+", reason) if word in SIDES]
        if "board" in reason:
            sides = FACING.keys() - around.keys()
        elif "ticked" in reason:
            sides = sides or [side for side in around if around[side] in hint["ticked"]]
            for side in sides:
                assert around[side] in hint["ticked"]
                assert bool(hint["cells"][around[side]] & FACING[side]) == ("join" in reason)
        ways = [way for way in ways if all(bool(way & s) == ("join" in reason) for s in sides)]
    assert every[TURNS[count]] in ways
    return ways


def test_the_page_finds_a_loop_and_leaves_out_what_only_hangs_on_it():
    view = {"size": 3, "cells": [6, 14, 8, 3, 13, 1, 2, 9, 1]}
    [sides] = call_each("games/pipes/loops.js", "loopSides", [(view,)])
    assert {cell: each for cell, each in enumerate(sides) if each} == {
        0: ["right", "down"],
        1: ["down", "left"],
        3: ["up", "right"],
        4: ["up", "left"],
    }
