from itertools import combinations_with_replacement

import pytest

from app.games.pipes.dealer import lay_out
from app.games.pipes.rules import Pipes
from app.rules.contract import Forbidden
from app.rules.draws import Draws
from tests.support.solvers import solve_pipes
from tests.support.table import Table

UNDO = {"undo": True}


@pytest.mark.parametrize(
    ("mode", "size", "pars"),
    [("small", 5, {8, 9, 10}), ("medium", 7, {13, 14, 15}), ("large", 9, {18, 19, 20})],
)
def test_par_is_the_true_fewest_turns_and_lies_in_a_narrow_band(mode, size, pars):
    tables = [Table(Pipes(), mode, seed) for seed in range(200)]
    assert {table.view["par"] for table in tables} == pars
    assert len({tuple(table.view["cells"]) for table in tables}) == len(tables)
    for table in tables:
        assert len(table.view["cells"]) == size * size
        solution = solve_pipes(table.view)
        assert len(solution) == table.view["par"]
        for move in solution:
            assert (table.outcome.status, table.outcome.recorded) == ("playing", False)
            table.move(move)
        assert (table.outcome.status, table.outcome.score) == ("won", 10_000)
        assert table.outcome.recorded


@pytest.mark.parametrize("seed", range(10))
def test_on_tiny_boards_no_set_of_turns_at_all_beats_par(seed):
    """Assumes nothing about routes, which both the dealer and the solver reason with."""
    table = Table(Pipes())
    table.state |= {**lay_out(3, range(3, 6), Draws(bytes([seed]), "deal"))._asdict(), "size": 3}
    opening = table.state
    loose = set(range(9)) - {opening["start"], opening["end"]}

    def wins(turns):
        table.state = opening
        for cell in turns:
            table.move({"rotate": cell})
        return table.outcome.status == "won"

    assert not any(map(wins, combinations_with_replacement(loose, opening["par"] - 1)))
    assert any(map(wins, combinations_with_replacement(loose, opening["par"])))


def test_every_turn_changes_its_pipe_and_four_bring_it_back():
    table = Table(Pipes(), "large")
    dealt = table.view["cells"]
    for cell in set(range(81)) - {table.view["start"], table.view["end"]}:
        table.move({"rotate": cell})
        assert table.view["cells"][cell] != dealt[cell]
        for _ in range(3):
            table.move({"rotate": cell})
        assert table.view["cells"] == dealt


def test_only_the_last_three_moves_can_be_undone():
    table = Table(Pipes())
    boards = []
    for cell in (6, 7, 7, 8, 12):
        boards.append(table.view["cells"])
        table.move({"rotate": cell})
    for moves in (4, 3, 2):
        table.move(UNDO)
        assert (table.view["cells"], table.view["moves"]) == (boards.pop(), moves)
    with pytest.raises(Forbidden) as refusal:
        table.move(UNDO)
    assert refusal.value.code == "nothing_to_undo"
