"""KeyBeats on MIDI devices, which a fake `MIDIAccess` stands in for."""

import pytest
from playwright.sync_api import expect

from tests.support.midi import FAKE_MIDI

pytestmark = pytest.mark.slow


def with_device(visit, name):
    visitor = visit(host="127.0.0.1")
    visitor.context.add_init_script(FAKE_MIDI.replace("NAME", name))
    return visitor


def strike(visitor, *notes):
    visitor.page.evaluate("(notes) => strike(notes)", list(notes))


def test_a_keyboard_is_learnt_once_and_plays_on_later_visits(visit):
    visitor, notes, scripts = with_device(visit, "Piano"), [60, 62, 64, 65, 67, 69], []
    visitor.page.on("request", lambda request: scripts.append(request.url))
    visitor.open("/keybeats/how-to-play")
    assert not [url for url in scripts if "midi" in url]
    visitor.button("MIDI").click()
    expect(visitor("#midi")).to_contain_text("pad 1 of 6, Bass")
    strike(visitor, 60, 60)
    expect(visitor("#midi")).to_contain_text("That key is taken")
    strike(visitor, *notes[1:])
    expect(visitor("#midi")).to_contain_text("Your six keys are ready")
    visitor.open("/play/keybeats").wait_for("isListening()")
    strike(visitor, 30)
    for _ in range(2):
        strike(visitor, *(notes[pad] for pad in visitor.announced_pads()))
    expect(visitor.stat("Level")).to_have_text("3")


def test_a_launchpad_shows_the_sequence_plays_it_and_is_given_back(visit):
    visitor = with_device(visit, "Launchpad Mini MK3 LPMiniMK3 MIDI In")
    visitor.open("/keybeats/how-to-play").button("MIDI").click()
    expect(visitor("#midi")).to_contain_text("Launchpad Mini MK3 is ready")
    visitor.open("/play/keybeats").wait_for("isListening()")
    strike(visitor, 81)
    (pad,) = visitor.announced_pads()
    corners = [71, 74, 77, 11, 14, 17]
    bright = {
        message[at + 1]
        for message in visitor.page.evaluate("sent")
        for at in range(7, len(message) - 5, 5)
        if 127 in message[at + 2 : at + 5]
    }
    assert bright & set(corners) == {corners[pad]}
    strike(visitor, corners[pad])
    expect(visitor.stat("Level")).to_have_text("2")
    visitor.come_back("pagehide")
    assert visitor.page.evaluate("sent.at(-1)") == [240, 0, 32, 41, 2, 13, 14, 0, 247]


def test_over_plain_http_it_says_what_it_needs(visitor):
    visitor.open("/keybeats/how-to-play").button("MIDI").click()
    expect(visitor("#midi")).to_contain_text("only over HTTPS")
