"""What holds for all three puzzles: the check on pace, and what counts as a move."""

import pytest
from pydantic import ValidationError

from app.games.game4096.rules import Game4096
from app.games.pipes.rules import Pipes
from app.games.tiles.rules import Tiles
from app.rules.contract import Forbidden
from tests.support.solvers import beside, careless_4096_move
from tests.support.table import Table


@pytest.fixture(params=[Tiles, Pipes, Game4096])
def table(request):
    return Table(request.param())


def hurry(table, turns, after_ms):
    """Moves that lead nowhere. Where there is an undo, every other turn is one."""
    for _ in range(turns):
        view = table.view
        if "draws" in view:
            move = careless_4096_move(view)
        elif view["trail"]:
            move = {"undo": True}
        elif "start" in view:
            move = {"rotate": 12}
        else:
            move = {"slide": min(beside(view["cells"].index(0), 3).values())}
        table.move(move, after_ms)


def test_pace_is_not_judged_before_the_twentieth_turn(table):
    hurry(table, 19, after_ms=0)
    assert table.outcome.unranked is None
    hurry(table, 1, after_ms=0)
    assert (table.outcome.status, table.outcome.unranked) == ("playing", "too_fast")


@pytest.mark.parametrize(("after_ms", "unranked"), [(40, None), (39, "too_fast")])
def test_only_more_than_25_turns_a_second_is_too_fast(table, after_ms, unranked):
    hurry(table, 30, after_ms)
    assert table.outcome.unranked == unranked


def test_moves_that_arrive_in_a_bunch_cost_no_rank(table):
    hurry(table, 1, after_ms=5000)
    hurry(table, 39, after_ms=0)
    assert table.outcome.unranked is None


def test_slowing_down_does_not_win_a_rank_back(table):
    hurry(table, 20, after_ms=1)
    hurry(table, 5, after_ms=60_000)
    assert table.outcome.unranked == "too_fast"


@pytest.mark.parametrize(
    "move",
    [
        *({kind: value} for kind in ("slide", "rotate") for value in (-1, 1.0, True, "1", None)),
        {"slide": "UP"},
        {"undo": False},
        {"undo": 1},
        {"undo": True, "slide": 1, "rotate": 1},
        {},
    ],
    ids=str,
)
def test_a_malformed_move_is_refused(table, move):
    with pytest.raises((Forbidden, ValidationError)):
        table.rules.parse(move)


def test_4096_has_no_undo():
    with pytest.raises(Forbidden, match="slide"):
        Game4096.parse({"undo": True})
