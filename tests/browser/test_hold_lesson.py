"""KeyBeats' lesson on holding a note, before a first rhythm and a first song."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_keybeats import strike
from tests.support.mats import DEVICES, Mat
from tests.support.midi import FAKE_MIDI
from tests.support.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.slow
PAD = 2
RHYTHM, SONG = "/play/keybeats?mode=rhythm", "/play/keybeats?mode=song"


def test_a_first_rhythm_teaches_a_hold_at_no_cost_and_once_for_each_player(visitor):
    dealt = visitor.open(RHYTHM).stored_play()
    visitor("#listen").dblclick(delay=200)
    expect(visitor("#lesson h2")).to_have_text("Try a hold")
    strike(visitor, [(0, 0, 50)])
    expect(visitor("#lesson")).to_contain_text("the pad with the ring")
    for held_ms, verdict in ((100, "Too short"), (900, "Too long"), (600, "Well held")):
        strike(visitor, [(PAD, 0, held_ms)])
        expect(visitor("#lesson h2")).to_have_text(verdict)
    assert visitor.stored_play() == dealt
    visitor.press("Enter")
    visitor.in_phase("showing")
    visitor.in_phase("listening")
    visitor.choose("Try a hold")
    strike(visitor, [(PAD, 0, 600)])
    visitor.button("Done").click()
    visitor.in_phase("listening")
    assert visitor.stored_play() == dealt

    visitor.open_play(visitor.api.deal("keybeats", mode="rhythm")).press("Enter")
    visitor.in_phase("showing")
    visitor.context.clear_cookies()
    visitor.open(RHYTHM).press("Enter")
    expect(visitor("#lesson")).to_be_visible()
    visitor.choose_mode("Lives")
    expect(visitor("#lesson")).to_be_hidden()
    expect(visitor("#open-lesson")).to_be_hidden()


def test_a_new_browser_skips_the_lesson_into_its_song_and_is_not_asked_again(visit):
    visitor = visit(size=PHONE).open(SONG)
    visitor.button("Start").click()
    visitor(".to-hold").click()
    expect(visitor("#lesson h2")).to_have_text("Too short")
    visitor.button("Skip").click()
    expect(visitor("#pause")).to_be_enabled()
    assert visitor.stored_play()["turn"] == 0
    visitor.open(f"{SONG}&song=can-can").button("Start").click()
    expect(visitor("#pause")).to_be_enabled()


def test_a_midi_keyboard_and_a_mat_each_hold_the_note_with_no_network(visit):
    visitor = visit(host="127.0.0.1", size=DESKTOP, service_workers="allow")
    visitor.context.add_init_script(FAKE_MIDI.replace("NAME", "Piano"))
    visitor.context.add_init_script(DEVICES)
    visitor.open(SONG).wait_for("navigator.serviceWorker.controller !== null")
    visitor.page.reload()
    visitor.wait_for("caches.match('/api/v1/songs?language=en').then(Boolean)")
    visitor.context.set_offline(True)
    visitor.page.reload()
    expect(visitor("#mode")).to_have_text("Song")
    visitor.button("MIDI").click()
    expect(visitor("#midi")).to_contain_text("pad 1 of 6")
    visitor.page.evaluate("strike([60, 61, 62, 63, 64, 65])")
    visitor.button("Done").click()
    visitor.button("Start").wait_for()
    visitor.page.evaluate("strike([60])")
    expect(visitor("#lesson")).to_be_visible()
    visitor.wait_for("performance.now() > 1000")  # No note is older than its page.
    visitor.page.evaluate("""() => {
      sendMidi([0x90, 62, 100], performance.now() - 1000);
      sendMidi([0x90, 62, 0], performance.now());
    }""")
    expect(visitor("#lesson h2")).to_have_text("Well held")
    visitor.page.reload()
    visitor.choose("Try a hold")
    visitor.page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    mat = Mat(visitor.page, 0, "standard")
    mat.perform(([], 30), (["down"], 130), ([], 14))
    expect(visitor("#lesson h2")).to_have_text("Well held")
    mat.step("up")
    expect(visitor.button("Start")).to_be_visible()
