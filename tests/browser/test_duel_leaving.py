"""Players who leave a duel, look away from it, or come to it late."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import chromium
from tests.support.audio import WATCH_TONES
from tests.support.duel_pages import GO, answer, lose_lives, plays_of, press_leave, slip
from tests.support.server import wait_until
from tests.support.visitor import Visitor


def invite(host):
    """Starts a match that waits for a friend, and returns its link."""
    host.open("/play/blinks").button("Invite a friend").click()
    expect(host("#invitation")).to_have_attribute("data-url", re.compile("invite="))
    return host("#invitation").get_attribute("data-url")


def expect_fresh_match(old_id, *players):
    for player in players:
        expect(player.page).to_have_url(re.compile(rf"play=(?!{re.escape(old_id)})"))
        expect(player.stat("Lives")).to_have_text("3 : 3")
        expect(player("#result")).to_be_hidden()
    assert len({player.play_id for player in players}) == 1


def lose_to_the_house(visitor):
    visitor.open("/play/blinks").button("Play the house").click()
    for lives in (2, 1, 0):
        slip(visitor)
        expect(visitor.stat("Lives")).to_contain_text(f"{lives} :")
    expect(visitor("#result")).to_contain_text("The next match starts in a moment.")


def test_after_leave_the_lobby_holds_nothing_of_any_match(visitor):
    ended = visitor.api.leave(visitor.api.deal("blinks"))
    expect(visitor.open_play(ended)("#result")).to_be_visible()
    visitor.button("Play again").click()
    expect_fresh_match(ended["id"], visitor)
    press_leave(visitor)
    expect(visitor("#lobby")).to_be_visible()
    expect(visitor("#stats")).to_be_empty()
    expect(visitor("#last-result")).to_be_hidden()
    expect(visitor(".plates")).to_be_hidden()
    assert "play=" not in visitor.page.url


def test_an_invite_in_a_hidden_tab_takes_no_seat_until_it_is_seen(visit):
    host, friend = visit(), visit()
    link = invite(host)
    friend.context.add_init_script(
        "Object.defineProperty(document, 'hidden', { value: true, configurable: true })"
    )
    friend.page.goto(link)
    friend.page.wait_for_timeout(500)
    assert plays_of(host)[0]["view"]["phase"] == "waiting"
    friend.set_hidden(False)
    expect(host("#invitation")).to_be_hidden()


@pytest.mark.slow
def test_a_host_in_another_tab_hears_that_the_invite_was_taken(visit):
    host, friend = visit(), visit()
    host.context.add_init_script(WATCH_TONES)
    link = invite(host)
    host.set_hidden(True)
    friend.open(link)
    host.wait_for("tones.some((tone) => tone.hertz === 1047)")
    host.set_hidden(False)
    answer(host)
    expect(friend(".plate").first).to_contain_text("Right!")


@pytest.mark.slow
@pytest.mark.parametrize("newcomer", ["person", "The house"])
def test_every_page_follows_a_newcomer_into_a_fresh_match(visit, newcomer):
    host, friend = visit(), visit()
    link = invite(host)
    slip(friend.open(link))
    expect(host.stat("Lives")).to_have_text("3 : 2")
    old_id = host.play_id
    press_leave(friend)
    expect(host("#invitation")).to_be_visible()
    if newcomer == "The house":
        host("#offer-house").click()
        expect_fresh_match(old_id, host)
    else:
        expect_fresh_match(old_id, host, visit().open(link))
    is_house = newcomer == "The house"
    nicknames = [re.compile(r"^\w+ \D+$")] * 2
    expect(host(".plate b")).to_have_text(["You", newcomer] if is_house else nicknames)
    host.open_play({"game": "blinks", "id": old_id})
    expect_fresh_match(old_id, host)
    answer(host)
    expect(host(".plate").first).to_contain_text("Right!")


@pytest.mark.slow
def test_leaving_with_no_life_gives_the_win_to_an_opponent_who_is_still_stepping(visit):
    host, friend = visit(), visit()
    lose_lives(friend.open(invite(host)), host)
    press_leave(friend)
    expect(host("#result")).to_contain_text("You win!")
    expect(host("#status")).to_have_text("Waiting for a second player.")
    assert len(plays_of(friend)) == 1
    expect(friend("#stats")).to_be_empty()


@pytest.mark.slow
def test_going_back_from_the_replay_after_45_seconds_finds_no_rematch(visitor):
    lose_to_the_house(visitor)
    play_id = visitor.play_id
    visitor.link("Replay").click()
    visitor("#toggle").wait_for()
    visitor.page.wait_for_timeout(45_000)
    visitor.page.go_back()
    expect(visitor("#result")).to_be_visible()
    assert "next match" not in visitor("#result").inner_text()
    assert [play["id"] for play in plays_of(visitor)] == [play_id]
    visitor.button("Play again").click()
    expect_fresh_match(play_id, visitor)
    expect(visitor(".plate b")).to_have_text(["You", "The house"])


@pytest.fixture
def caching_visitor(browser, server):
    """A visitor whose duel page may enter the back-forward cache, which Playwright turns off."""

    def allow_caching(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"cache-control": "no-cache"})

    caching = browser.browser_type.launch(
        executable_path=chromium.system_chromium(),
        args=chromium.FLAGS,
        ignore_default_args=["--disable-back-forward-cache"],
    )
    visitor = Visitor(caching, server, host="127.0.0.1")
    visitor.context.route("**/play/blinks", allow_caching)
    yield visitor
    caching.close()


@pytest.mark.slow
def test_a_page_in_the_back_forward_cache_gets_its_rematch_only_on_return(caching_visitor):
    visitor = caching_visitor
    lose_to_the_house(visitor)
    visitor.page.evaluate("window.isSamePage = true")
    visitor.link("Replay").click()
    visitor("#toggle").wait_for()
    visitor.page.wait_for_timeout(12_000)
    assert len(plays_of(visitor)) == 1
    # Playwright loses track of a restored page.
    devtools = visitor.context.new_cdp_session(visitor.page)
    visitor.page.evaluate("history.back()")
    wait_until(lambda: len(plays_of(visitor)) == 2)
    assert devtools.send("Runtime.evaluate", {"expression": "isSamePage"})["result"]["value"]


@pytest.mark.slow
def test_a_page_that_stays_hidden_gets_no_rematch_and_stops_promising_one(visitor):
    lose_to_the_house(visitor)
    visitor.set_hidden(True)
    visitor.page.wait_for_timeout(40_000)
    visitor.set_hidden(False)
    visitor.page.wait_for_timeout(1000)
    assert "next match" not in visitor("#result").inner_text()
    assert len(plays_of(visitor)) == 1


@pytest.mark.slow
def test_a_rematch_waits_for_the_player_whose_page_is_hidden(visit):
    host, friend = visit(), visit()
    lose_lives(friend.open(invite(host)), host)
    old_id = host.play_id
    answer(host)
    expect(friend("#result")).to_be_visible()
    friend.set_hidden(True)
    expect(host("#status")).to_have_text("Waiting for a second player.")
    host.page.wait_for_timeout(2000)
    assert (len(plays_of(friend)), plays_of(host)[0]["view"]["phase"]) == (1, "waiting")
    friend.set_hidden(False)
    expect_fresh_match(old_id, host, friend)
    expect(friend("#status")).to_have_text(GO)


@pytest.mark.slow
def test_a_host_who_sends_the_link_from_another_app_is_waited_for_and_finds_the_way_back(visit):
    host, friend = visit(), visit()
    link = invite(host)
    host.set_hidden(True)
    wait_until(lambda: "person" not in plays_of(host)[0]["view"]["occupants"])
    friend.open(link)
    assert plays_of(friend)[0]["view"]["phase"] == "waiting"
    host.set_hidden(False)
    friend.in_phase("playing")
    host.open("/").open("/play/blinks").in_phase("playing")
