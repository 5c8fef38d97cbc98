"""Simon's `reverse` and `party`, and the card of a game that is stopped or ended early."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_simon import KEYS, at_round, repeat, slip, start, watch
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow


def expect_card(visitor, title, score):
    expect(visitor("#result")).to_be_visible()
    expect(visitor("#result-title")).to_have_text(title)
    expect(visitor("#result [data-part=score]")).to_have_text(str(score))


def test_power_and_another_mode_show_what_was_reached_and_keep_the_game(visitor):
    start(visitor)
    repeat(visitor, 2)
    slip(visitor)
    first = visitor.play_id
    visitor.button("Power").click()
    expect_card(visitor, "Game stopped", 2)
    expect(visitor.stat("Score")).to_have_text("2")
    expect(visitor.button("Beat this")).to_be_hidden()
    visitor.button("Go on").click()
    assert (len(watch(visitor)), visitor.play_id) == (3, first)

    visitor.choose_mode("Reverse")
    visitor.button("Start a new one").click()
    expect_card(visitor, "Game stopped", 2)
    for _ in range(3):
        visitor.press(*(KEYS[pad] for pad in reversed(watch(visitor))))
    play = visitor.stored_play()
    assert (play["mode"], play["score"], play["ranked"]) == ("reverse", 3, True)
    assert visitor.api.read({"id": first})["status"] == "playing"


def test_a_stopped_game_that_is_given_up_is_no_longer_said_to_be_kept(visitor):
    at_round(visitor, 3)
    visitor.button("Power").click()
    visitor("#result [data-part=close]").click()
    visitor.choose("Load Game")
    visitor("#unfinished [data-part=give-up]").click()
    visitor("#unfinished [data-part=confirm]").click()
    expect_card(visitor, "Game over", 2)
    expect(visitor.button("Go on")).to_be_hidden()


def test_ending_a_game_during_an_outage_loses_no_move(visitor):
    start(visitor)
    repeat(visitor, 1)
    series = watch(visitor)
    visitor.context.set_offline(True)
    visitor.press(*(KEYS[pad] for pad in series))
    visitor.button("End game").click()
    visitor.button("End it").click()
    expect_card(visitor, "Game over", 2)
    with visitor.page.expect_response("**/leave"):
        visitor.context.set_offline(False)
    visitor.page.reload()
    expect_card(visitor, "Game over", 2)
    expect(visitor.button("Beat this")).to_be_visible()


def test_a_party_of_three_goes_through_a_reload_and_an_outage_to_its_winner(visit):
    phone = visit(size=PHONE)

    def take_turn(status, series):
        expect(phone("#status")).to_have_text(status)
        phone.button("Play").click()
        assert watch(phone) == series

    phone.open("/play/simon").choose_mode("Party")
    phone.button("3").click()
    phone.in_phase("listening")
    phone.press("W")
    take_turn("Pass it on. Player 2, press Play.", [1])
    phone.press("W")
    phone.page.reload()
    expect(phone("#status")).to_contain_text("Player 2, add a step")
    phone.context.set_offline(True)
    phone.press("S")
    take_turn("Pass it on. Player 3, press Play.", [1, 3])
    phone.press("Q")
    expect(phone("#players li")).to_contain_text(["1’s turn", "2 is still in", "3 is out"])
    take_turn("Player 3 is out. Player 1, press Play.", [1, 3])
    phone.press("W", "Q")
    expect_card(phone, "Player 2 wins!", 1)
    phone.context.set_offline(False)
    assert phone.stored_play()["view"]["winner"] == 2
    expect(phone("#result .row .button:visible")).to_have_text(["Play again", "Replay"])
