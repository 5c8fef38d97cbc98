import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.games.simon.rules import Simon, playback_ms
from app.rules.contract import Forbidden
from tests.support.table import Table

seeds = st.integers(0, 2**32)


def repeat(table, rounds, after_ms=600):
    for _ in range(rounds):
        for pad in table.view["sequence"]:
            table.move({"press": pad}, after_ms)


def due_pad(table):
    position = table.view["position"]
    return table.view["sequence"][-1 - position if table.mode == "reverse" else position]


def slip(table):
    table.move({"press": (due_pad(table) + 1) % 4})


@given(seeds, st.sampled_from(Simon.modes), st.lists(st.sampled_from("rrrrrrwa"), max_size=120))
def test_any_play_keeps_the_series_and_scores_its_longest_round(seed, mode, actions):
    table, mistakes, longest = Table(Simon(), mode, seed), 0, 0
    for action in actions:
        before = table.view
        if table.outcome.status != "playing":
            break
        if action == "r":
            table.move({"press": due_pad(table)})
            longest += before["position"] + 1 == len(before["sequence"])
        elif action == "w":
            slip(table)
            mistakes += 1
        else:
            table.move({"again": True})
        assert table.view["sequence"][: len(before["sequence"])] == before["sequence"]
        assert len(table.view["sequence"]) == longest + 1
    assert (table.outcome.score, table.view["mistakes"]) == (longest, mistakes)
    assert (table.outcome.status == "lost") == (mistakes > 0 and mode != "standard")


@pytest.mark.parametrize(
    ("mode", "status"), [("standard", "won"), ("strict", "won"), ("classic", "playing")]
)
def test_twenty_steps_win_except_in_classic(mode, status):
    table = Table(Simon(), mode)
    repeat(table, 20)
    assert (table.outcome.status, table.outcome.score, table.outcome.unranked) == (status, 20, None)


def test_a_mistake_in_standard_offers_the_same_series_from_its_start():
    table = Table(Simon())
    repeat(table, 3)
    series = table.view["sequence"]
    table.move({"press": series[0]})
    slip(table)
    assert table.view == {"sequence": series, "position": 0, "mistakes": 1}


def test_only_classic_has_a_time_limit():
    classic = Table(Simon(), "classic")
    classic.move({"timeout": True})
    assert classic.outcome.status == "lost"
    with pytest.raises(Forbidden):
        Table(Simon(), "strict").move({"timeout": True})


@pytest.mark.parametrize(("after_ms", "unranked"), [(209, "too_fast"), (210, None)])
def test_under_half_the_playback_time_unranks_from_the_first_round(after_ms, unranked):
    table = Table(Simon())
    repeat(table, 1, after_ms)
    assert table.outcome.unranked == unranked


def test_moves_that_arrive_in_a_bunch_cost_no_rank():
    table = Table(Simon())
    table.elapsed_ms = sum(map(playback_ms, range(1, 9)))
    repeat(table, 8, after_ms=0)
    assert (table.outcome.score, table.outcome.unranked) == (8, None)


def test_the_fourth_again_of_one_round_unranks():
    table = Table(Simon())
    for _ in range(2):
        repeat(table, 1)
        for _ in range(3):
            table.move({"again": True})
    assert (table.outcome.unranked, table.view["mistakes"]) == (None, 0)
    table.move({"again": True})
    assert table.outcome.unranked == "too_many_repeats"


def test_the_pads_come_up_evenly():
    firsts = [Table(Simon(), seed=seed).view["sequence"][0] for seed in range(2000)]
    assert all(430 < firsts.count(pad) < 570 for pad in range(4))
