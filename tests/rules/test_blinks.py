import pytest
from pydantic import TypeAdapter, ValidationError

from app.games.blinks.rules import Blinks
from app.rules.contract import Forbidden
from tests.support.duel import Duel

FIVE_MINUTES = 300_000


@pytest.fixture
def duel():
    return Duel()


def refusal(duel, seat=1):
    with pytest.raises(Forbidden) as caught:
        duel.step(seat, "up", after_ms=0)
    return caught.value.code


def test_a_match_opens_with_three_steps_and_three_lives_each(duel):
    view = duel.view
    assert (len(view["sequence"]), view["lives"], view["turns"]) == (3, [3, 3], [0, 0])
    assert (view["attempt"], view["winner"]) == (1, None)
    assert TypeAdapter(Blinks.view_type).validate_python(view, strict=True) == view


@pytest.mark.parametrize("move", [{"step": "UP"}, {"step": 0}, {"step": "up", "seat": 1}])
def test_a_malformed_step_is_refused(move):
    with pytest.raises(ValidationError):
        Blinks.parse(move)


def test_steps_count_from_the_first_instant_of_the_blink(duel):
    duel.wait(duel.view["opens_in_ms"] - 1)
    assert refusal(duel) == "too_early"
    duel.step(1, duel.view["sequence"][0], after_ms=1)
    assert duel.showing == "FF FF FF"
    assert (duel.view["positions"], duel.view["lives"]) == ([1, 0], [3, 3])


def test_the_sequence_grows_by_one_when_both_were_right(duel):
    first = duel.view["sequence"]
    duel.answer(1)
    assert (duel.view["sequence"], refusal(duel)) == (first, "try_over")
    duel.answer(2)
    assert duel.view["sequence"][:-1] == first
    assert (duel.view["attempt"], duel.view["turns"]) == (2, [3, 3])
    assert duel.view["last_tries"] == ["right", "right"]


def test_the_sequence_grows_without_end(duel):
    for _ in range(40):
        duel.answer(1, after_ms=10)
        duel.answer(2, after_ms=10)
    assert (len(duel.view["sequence"]), duel.outcome.score) == (43, 42)
    assert duel.outcome.status == "playing"


def test_a_wrong_step_ends_one_try_and_the_round_is_shown_again(duel):
    first = duel.view["sequence"]
    duel.slip(1)
    assert (duel.view["lives"], duel.view["tries"]) == ([2, 3], ["wrong", "going"])
    assert refusal(duel) == "try_over"
    duel.answer(2)
    assert (duel.view["sequence"], duel.view["attempt"]) == (first, 2)
    assert [duel.rules.outcome(duel.state, seat).score for seat in (1, 2)] == [0, 3]
    assert [duel.rules.outcome(duel.state, seat).recorded for seat in (1, 2)] == [False, True]


def test_each_player_has_eight_seconds_from_their_own_last_step(duel):
    duel.wait_for_blink()
    duel.step(1, duel.view["sequence"][0], after_ms=7999)
    assert duel.view["lives"] == [3, 3]
    duel.wait(1)
    assert (duel.view["lives"], duel.view["tries"]) == ([3, 2], ["going", "late"])
    duel.wait(7998)
    assert duel.view["lives"] == [3, 2]
    duel.wait(1)
    assert (duel.view["lives"], duel.view["attempt"]) == ([2, 2], 2)


def lose_two_lives_each(duel):
    for seat in (1, 2, 1, 2):
        duel.slip(seat)


def test_the_match_ends_with_the_round_and_not_with_the_last_life(duel):
    lose_two_lives_each(duel)
    duel.slip(1)
    assert (duel.outcome.status, duel.view["winner"]) == ("playing", None)
    duel.answer(2)
    assert (duel.outcome.status, duel.view["winner"]) == ("over", 2)
    assert duel.view["rematch_at_ms"] > duel.view["frames"][-1]["at_ms"]
    assert duel.rules.deadline(duel.state) is None


def test_both_losing_the_last_life_in_one_round_is_a_draw(duel):
    lose_two_lives_each(duel)
    duel.slip(1)
    duel.slip(2)
    assert (duel.outcome.status, duel.view["winner"]) == ("over", None)


def test_no_match_follows_one_in_which_nobody_stepped(duel):
    duel.wait(60_000)
    assert (duel.view["ending"], duel.view["rematch_at_ms"]) == ("lives", None)


def test_a_deadline_that_is_noticed_late_acts_at_its_own_time(duel):
    watched = Duel()
    watched.wait(20_000)
    duel.elapsed_ms = 20_000
    duel.happen("deadline")
    assert duel.state == watched.state


def test_a_deadline_missed_by_the_server_shows_the_round_again_for_free(duel):
    first = duel.view["sequence"]
    duel.wait_for_blink()
    duel.step(1, first[0])
    duel.elapsed_ms += 60_000
    duel.happen("resume")
    view = duel.view
    assert (view["lives"], view["positions"], view["attempt"]) == ([3, 3], [0, 0], 2)
    assert view["sequence"] == first
    assert view["shows_at_ms"] > view["now_ms"]


def test_a_round_shown_again_gives_no_try_to_a_player_without_lives(duel):
    lose_two_lives_each(duel)
    duel.slip(1)
    duel.elapsed_ms += 60_000
    duel.happen("resume")
    duel.wait_for_blink()
    assert refusal(duel) == "try_over"
    duel.answer(2)
    assert (duel.view["winner"], duel.view["lives"]) == (2, [0, 1])


def test_a_match_that_lay_untouched_for_five_minutes_ends_at_no_cost(duel):
    duel.wait_for_blink()
    duel.elapsed_ms += FIVE_MINUTES
    duel.happen("resume")
    assert (duel.outcome.status, duel.view["ending"]) == ("over", "idle")
    assert (duel.view["lives"], duel.view["rematch_at_ms"]) == ([3, 3], None)


def test_a_free_seat_stops_the_clock_until_somebody_takes_it(duel):
    duel.wait_for_blink()
    duel.happen("unseat", 2)
    duel.wait(FIVE_MINUTES - 1)
    assert (duel.view["lives"], refusal(duel)) == ([3, 3], "seat_free")
    duel.happen("seat", 2)
    assert (duel.view["phase"], duel.view["attempt"]) == ("playing", 2)
    assert refusal(duel) == "too_early"


def test_a_showing_that_never_began_is_not_counted(duel):
    duel.happen("unseat", 2)
    assert duel.view["house_offer_at_ms"] == 15_000
    duel.wait(20_000)
    duel.happen("seat", 2)
    assert (duel.view["attempt"], duel.view["house_offer_at_ms"]) == (1, None)


def test_a_match_that_waited_for_five_minutes_ends(duel):
    duel.happen("unseat", 2)
    duel.wait(1000)
    duel.happen("unseat", 1)
    duel.wait(FIVE_MINUTES - 1000)
    assert (duel.outcome.status, duel.view["ending"]) == ("over", "idle")


def test_a_newcomer_does_not_inherit_the_seats_score(duel):
    duel.answer(2)
    duel.happen("unseat", 2)
    duel.happen("seat", 2)
    assert duel.rules.outcome(duel.state, 2).score == 0


def test_leaving_ends_the_match_with_no_winner_and_no_rematch(duel):
    duel.slip(1)
    duel.happen("leave")
    assert (duel.outcome.status, duel.view["winner"]) == ("over", None)
    assert duel.view["rematch_at_ms"] is None
