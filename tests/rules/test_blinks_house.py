from collections import Counter
from statistics import median

import pytest

from app.rules.contract import Forbidden
from tests.support.duel import Duel


def against_the_house(seed):
    duel = Duel(seed)
    duel.happen("unseat", 2)
    duel.happen("house", 2)
    return duel


def play_perfectly(duel):
    """Returns the sequence's length and the house's result, round by round."""
    rounds = []
    while duel.view["phase"] == "playing":
        attempt, length = duel.view["attempt"], len(duel.view["sequence"])
        duel.answer(1, after_ms=0)
        while duel.view["attempt"] == attempt and duel.view["phase"] == "playing":
            duel.wait(duel.rules.deadline(duel.state) - duel.elapsed_ms)
        over = duel.view["phase"] == "over"
        rounds.append((length, duel.view["tries" if over else "last_tries"][1]))
    return rounds


@pytest.fixture(scope="module")
def matches():
    return [play_perfectly(against_the_house(seed)) for seed in range(40)]


def test_the_house_lasts_about_as_long_as_a_persons_memory(matches):
    lengths = [rounds[-1][0] for rounds in matches]
    assert 7 <= median(lengths) <= 12
    assert len(set(lengths)) >= 5


def test_the_house_slips_more_as_the_sequence_grows(matches):
    rounds = [each for rounds in matches for each in rounds]
    short = [result != "right" for length, result in rounds if length <= 5]
    long = [result != "right" for length, result in rounds if length >= 9]
    assert 0 < sum(short) / len(short) < 0.12
    assert sum(long) / len(long) > 0.3


def test_the_house_mostly_missteps_and_sometimes_freezes(matches):
    results = Counter(result for rounds in matches for _, result in rounds)
    assert results["wrong"] > 4 * results["late"] > 0


def test_the_house_steps_at_an_uneven_human_pace():
    duel = against_the_house(0)
    duel.wait_for_blink()
    pauses = []
    for _ in range(3):
        pauses.append(duel.rules.deadline(duel.state) - duel.elapsed_ms)
        duel.wait(pauses[-1])
    assert duel.view["positions"] == [0, 3]
    assert len(set(pauses)) == 3
    assert all(400 < pause < 2500 for pause in pauses)


def test_the_house_is_labelled_and_earns_no_score_turn_or_rematch():
    duel = against_the_house(0)
    duel.wait(120_000)
    view = duel.view
    assert (view["occupants"], view["winner"]) == (["person", "house"], 2)
    assert (view["turns"], view["rematch_at_ms"]) == ([0, 0], None)
    assert not duel.rules.outcome(duel.state, 2).recorded


def test_nobody_may_step_for_the_house():
    duel = against_the_house(0)
    duel.wait_for_blink()
    with pytest.raises(Forbidden, match="house"):
        duel.step(2, "up", after_ms=0)
