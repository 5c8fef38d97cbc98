import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from app.games.keybeats.rules import KeyBeats
from app.rules.contract import Forbidden
from tests.support.table import Table


def notes(view, late=(), start_ms=0, longer_ms=0):
    """The level's notes. `late` has each one's error in milliseconds."""
    if "beats" not in view:
        return [{"press": pad} for pad in view["sequence"]]
    errors = [*late, *[0] * len(view["sequence"])]
    return [
        {
            "press": pad,
            "at_ms": start_ms + beat["at_ms"] + error,
            "held_ms": beat["held_ms"] + longer_ms,
        }
        for pad, beat, error in zip(view["sequence"], view["beats"], errors, strict=False)
    ]


def at_level(level, mode="rhythm", seed=0):
    table = Table(KeyBeats(), mode, seed)
    for _ in range(level - 1):
        points_for(table)
    return table


def points_for(table, **how):
    before = table.outcome.score
    for note in notes(table.view, **how):
        table.move(note)
    return table.outcome.score - before


def slip(table):
    note = notes(table.view)[0]
    table.move({**note, "press": (note["press"] + 1) % 6})


@pytest.mark.parametrize(("mode", "lives"), [("lives", 3), ("single", 1), ("rhythm", 3)])
def test_each_mistake_costs_a_life_and_offers_the_same_sequence(mode, lives):
    table = at_level(3, mode)
    sequence = table.view["sequence"]
    for left in reversed(range(lives)):
        assert table.outcome.status == "playing"
        slip(table)
        assert (table.view["lives"], table.view["sequence"]) == (left, sequence)
    assert table.outcome.status == "lost"


def test_later_levels_are_worth_more():
    table = at_level(1, "lives")
    assert [points_for(table) for _ in range(4)] == [10, 20, 30, 40]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("error", "grade"),
    [(45, "perfect"), (46, "great"), (90, "great"), (91, "good"), (180, "good"), (181, "miss")],
)
def test_the_windows_of_each_grade(error, grade, sign):
    table = at_level(2)
    before = table.view["tally"]
    points_for(table, late=[0, sign * error])
    assert table.view["tally"][grade] - before[grade] == 1 + (grade == "perfect")
    assert table.view["lives"] == 3 - (grade == "miss")
    assert table.view["tally"]["late" if sign > 0 else "early"] == (grade != "perfect")


@given(st.integers(0, 999), st.integers(0, 5000))
def test_a_late_start_or_a_slow_speaker_costs_nothing(seed, start_ms):
    assert points_for(at_level(4, seed=seed), start_ms=start_ms) == 4 * 4 * 15


def test_one_late_note_spoils_no_others_and_neither_does_staying_late():
    one_good_note = 5 * (4 * 15 + 9)
    assert points_for(at_level(5), late=[0, 150]) == one_good_note
    assert points_for(at_level(5), late=[0, 150, 150, 150, 150]) == one_good_note


@pytest.mark.parametrize(("longer_ms", "each"), [(80, 15), (160, 12), (161, 10), (9000, 10)])
def test_a_wrong_length_earns_less_and_costs_no_life(longer_ms, each):
    table = at_level(3)
    assert points_for(table, longer_ms=longer_ms) == 3 * 3 * each
    assert table.view["lives"] == 3


def test_starting_a_try_over_banks_nothing():
    table = at_level(3)
    table.move(notes(table.view)[0])
    table.move({"again": True})
    assert points_for(table) == 3 * 3 * 15


@pytest.mark.parametrize(
    "times",
    [
        {"at_ms": -1},
        {"held_ms": -1},
        {"at_ms": 600_001},
        {"at_ms": 1.5},
        {"at_ms": None},
        {"at_ms": 99},
    ],
)
def test_times_that_cannot_be_are_refused(times):
    table = at_level(2)
    first, second = notes(table.view, start_ms=100)
    table.move(first)
    with pytest.raises((Forbidden, ValidationError)):
        table.move(second | times)


def test_only_rhythm_takes_times():
    with pytest.raises(Forbidden):
        at_level(1, "lives").move({"press": 0, "at_ms": 0, "held_ms": 100})
