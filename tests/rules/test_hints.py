"""The coach's solvers, run under Node and judged by the Python rules and the tests' own solvers."""

import random

import pytest

from tests.support import solvers
from tests.support.games import GAMES
from tests.support.javascript import run_script
from tests.support.table import Table

FOLLOW = """
const { followHints } = await load("coach/solving.js");
const solver = await load(`games/${input[0].game}/solver.js`);
return input.map((start) => {
  const moves = [];
  for (const { move } of followHints(solver, start)) if (moves.push(move) === 1100) break;
  return moves;
});
"""
MODES = [(game, mode) for game in ("tiles", "pipes") for mode in GAMES[game].modes]


def stray(table, chance):
    """Makes random moves, so that the solver starts where no dealer would."""
    for _ in range(chance.choice([0, 3, 60])):
        view = table.view
        if "start" in view:
            move = {"rotate": chance.randrange(view["size"], len(view["cells"]) - view["size"])}
        else:
            beside = solvers.beside(view["cells"].index(0), view["size"])
            move = {"slide": chance.choice(list(beside.values()))}
        if table.outcome.status == "playing":
            table.move(move)


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_hints_solve_any_position_and_where_promised_in_the_fewest_moves(game, mode):
    tables = [Table(GAMES[game].rules_by_mode[mode], mode, seed) for seed in range(8)]
    for seed, table in enumerate(tables):
        stray(table, random.Random(seed))
    followed = run_script(FOLLOW, [table.play | {"game": game} for table in tables])
    for table, moves in zip(tables, followed, strict=True):
        if game == "pipes":
            assert len(moves) == len(solvers.solve_pipes(table.view))
        elif mode == "easy":
            assert len(moves) == len(solvers.solve_tiles(table.view))
        for move in moves:
            table.move(move)
        assert table.outcome.status == "won"


def test_hints_build_the_2048_tile():
    table = Table(GAMES["4096"].rules, "classic")
    view = table.rules.practice_view(table.state, table.moment())
    [moves] = run_script(FOLLOW, [table.play | {"game": "4096", "view": view}])
    for move in moves:
        table.move(move)
    assert 2048 in table.view["cells"]
