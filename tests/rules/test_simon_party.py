"""The rules of Simon's `reverse` and `party`, and the page's copy of the latter."""

import random

import pytest
from pydantic import ValidationError

from app.games.simon.party import Party
from app.games.simon.rules import Simon
from app.rules.contract import Forbidden
from tests.support.javascript import call_each
from tests.support.table import Table


def press(table, *pads):
    for pad in pads:
        table.move({"press": pad})


def party_of(players):
    table = Table(Party())
    table.move({"players": players})
    return table


def test_twenty_series_answered_backwards_win():
    table, forwards = Table(Simon(), "reverse"), Table(Simon(), "strict")
    for _ in range(20):
        assert table.view["sequence"] == forwards.view["sequence"]
        press(table, *reversed(table.view["sequence"]))
        press(forwards, *forwards.view["sequence"])
    assert table.outcome == forwards.outcome
    assert (table.outcome.status, table.outcome.score) == ("won", 20)


def test_a_series_answered_forwards_loses_reverse():
    table = Table(Simon(), "reverse")
    while (series := table.view["sequence"])[0] == series[-1]:
        press(table, *reversed(series))
    press(table, series[0])
    assert (table.outcome.status, table.outcome.score) == ("lost", len(series) - 1)


def test_two_play_unless_told_otherwise():
    table = Table(Party())
    press(table, 2, 2, 0, 2, 1)
    assert (table.view["sequence"], table.view["out"], table.view["winner"]) == ([2, 0], [1], 2)
    assert (table.outcome.status, table.outcome.score, table.outcome.recorded) == ("won", 1, False)


def test_who_is_out_is_passed_over_and_the_series_stays():
    table = party_of(3)
    press(table, 0, 1)
    assert (table.view["player"], table.view["out"], table.view["sequence"]) == (3, [2], [0])
    press(table, 0, 3, 0, 3, 1)
    assert (table.view["player"], table.view["winner"]) == (3, None)
    press(table, 0, 3, 2)
    assert (table.view["out"], table.view["winner"], table.outcome.score) == ([2, 3], 1, 2)


def test_a_repeat_starts_the_answer_over_and_keeps_the_turn():
    table = party_of(4)
    press(table, 0, 0, 1)
    before = table.view
    press(table, 0)
    table.move({"again": True})
    assert table.view == before


@pytest.mark.parametrize("players", [1, 9, True, "3"])
def test_a_party_has_two_to_eight(players):
    with pytest.raises(ValidationError):
        party_of(players)


def test_nobody_joins_after_the_first_step():
    table = party_of(3)
    press(table, 0)
    with pytest.raises(Forbidden, match="fixed by the first step"):
        table.move({"players": 4})


def random_party(players):
    """Yields the play before each move of a whole party, the move, and the play after it."""
    chance, table, move = random.Random(players), Table(Party()), {"players": players}
    while table.outcome.status == "playing":
        before = table.play
        table.move(move)
        yield before, move, table.play
        due = table.view["sequence"][table.view["position"] :]
        move = {"press": due[0] if due and chance.random() < 0.9 else chance.randrange(4)}
        move = {"again": True} if chance.random() < 0.03 else move


@pytest.mark.parametrize("players", range(2, 9))
def test_every_party_ends_with_one_left(players):
    views = [after["view"] for _, _, after in random_party(players)]
    assert not any(view["player"] in view["out"] for view in views)
    assert sorted([*views[-1]["out"], views[-1]["winner"]]) == list(range(1, players + 1))


def test_the_page_predicts_every_move_of_a_party():
    cases = [case for players in range(2, 9) for case in random_party(players)]
    predicted = call_each("games/simon/predict.js", "predict", [case[:2] for case in cases])
    for (before, _, after), changes in zip(cases, predicted, strict=True):
        assert before | changes == after
