"""Duels and queues while gunicorn is stopped and started."""

import itertools
import time

import pytest
from playwright.sync_api import expect

from tests.bridge.rig import lit_wall
from tests.support.duel_pages import (
    WASD,
    join_wall,
    new_phones,
    open_wall,
    plays_of,
    press_leave,
    sequence_at_go,
    showing_of,
)
from tests.support.server import Server
from tests.support.visitor import ARROWS

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path / "site") as running:
        yield running
        assert "Traceback" not in running.log, running.log


def sleep_until(moment):
    time.sleep(max(0, moment - time.time()))


def time_to_start(site):
    site.stop()
    began = time.time()
    site.start()
    return time.time() - began


def frames_on_page(visitor):
    """Returns the frames that the page has shown, written as the board's are."""
    pictures = (picture for picture, _ in itertools.groupby(visitor.page.evaluate("lampsShown")))
    return [int(picture, 2).to_bytes(3).hex(" ").upper() for picture in pictures]


def step_on_both_sides(visitor, sequence):
    visitor.press(*(keys[way] for way in sequence for keys in (WASD, ARROWS)))


@pytest.mark.parametrize(
    ("stops_before_blink", "back_after_blink"),
    [pytest.param(0.3, 6.5, id="long outage"), pytest.param(1.8, 0, id="restart in a showing")],
)
def test_a_round_that_an_outage_overlaps_is_shown_again_and_costs_no_life(
    visit, site, tmp_path, stops_before_blink, back_after_blink
):
    key, visitor, starting = site.add_wall("hall"), visit(site), time_to_start(site)
    visitor.open("/play/blinks")
    with lit_wall(tmp_path, site.url, "hall") as board:
        play = visitor.api.deal("blinks", wall=key)
        sequence = play["view"]["sequence"]
        blink = (play["created_ms"] + play["view"]["opens_at_ms"]) / 1000
        visitor.open_play(play)
        sleep_until(blink - stops_before_blink)
        site.stop()
        sleep_until(blink + back_after_blink - starting)
        site.start()
        back, shown_before = time.time(), len(board.frames)
        visitor.page.evaluate("lampsShown.length = 0")
        sleep_until(back + 2)
        step_on_both_sides(visitor, sequence)

        board.wait_for("FF FF FF", since=shown_before)
        visitor.wait_for("lampsShown.includes('1'.repeat(24))")
        assert showing_of(sequence) in " | ".join(board.changes(shown_before))
        assert showing_of(sequence) in " | ".join(frames_on_page(visitor))
        step_on_both_sides(visitor, sequence_at_go(visitor))
        expect(visitor.stat("Steps")).to_have_text("4")
        assert plays_of(visitor)[0]["view"]["lives"] == [3, 3]
    site.command("verify")


def test_steps_taken_while_the_server_is_down_cost_no_life(visit, site):
    visitor = visit(site)
    visitor.open("/play/blinks").button("Two on this screen").click()
    sequence = sequence_at_go(visitor)
    site.kill()
    visitor.press(*(key for key in WASD.values() if key != WASD[sequence[0]]))
    site.start()
    expect(visitor("#status")).to_contain_text("Watch")
    step_on_both_sides(visitor, sequence_at_go(visitor))
    expect(visitor.stat("Steps")).to_have_text("4")
    expect(visitor.stat("Lives")).to_have_text("3 : 3")


def test_an_outage_of_35_seconds_keeps_the_seats_and_the_queues_order(visit, site):
    screen, phones = visit(site), new_phones(visit, 4, site)
    join_wall(phones, open_wall(screen, site, "hall"))
    site.stop()
    expect(phones[2]("#connection")).to_have_text("Reconnecting…")
    phones[2].context.set_offline(True)  # So the phone behind it is the first to get through.
    time.sleep(35)
    site.start()
    expect(phones[3]("#connection")).to_be_empty()
    phones[2].context.set_offline(False)
    expect(phones[2]("#connection")).to_be_empty()
    expect(screen("#next")).to_contain_text("2 in the queue")
    expect(phones[0]("#status")).to_contain_text("Watch")
    press_leave(phones[0])
    expect(phones[2]("#occasion")).to_have_text("You play on the left")
    expect(phones[3]("#status")).to_have_text("You are next.")
