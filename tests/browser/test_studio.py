"""The studio: recording, editing, keeping a draft, and making a song of it."""

import mido
import pytest
from playwright.sync_api import expect

from tests.support.midi import FAKE_MIDI
from tests.support.server import Server
from tests.support.song_page import LISTEN, play_by_ear
from tests.support.studio import (
    STUDIO,
    cell_point,
    click_cell,
    drag_note,
    own_songs,
    share_draft,
    shown_notes,
)
from tests.support.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.slow


def download(visitor):
    with visitor.page.expect_download() as started:
        visitor.button("Download as MIDI").click()
    played = mido.MidiFile(started.value.path())
    return [each.note for each in played if each.type == "note_on"]


def test_a_recording_allows_for_the_delay_and_outlasts_a_reload(visit):
    visitor = visit(size=DESKTOP)
    visitor.context.add_init_script(f"{LISTEN}; localStorage['afterglow:keybeats:delay'] = 300")
    visitor.open(STUDIO)("#bars").fill("32")
    visitor.press("Enter")
    visitor.button("Record").click()
    # A beat is 600 ms, so a cell is as long as the delay.
    presses = [(0, 0, 100), (2, 630, 900), (5, 1770, 100)]
    play_by_ear(
        visitor, [{"press": pad, "at_ms": at + 300, "held_ms": held} for pad, at, held in presses]
    )
    expect(visitor(".desk")).to_have_attribute("data-state", "recording")
    expect(visitor(".playhead")).to_be_visible()
    visitor.page.reload()
    visitor.settle()
    assert shown_notes(visitor) == [[0, 6, 0], [12, 18, 2], [36, 6, 5]]
    visitor.press("Control+z")
    assert (shown_notes(visitor), visitor("#bars").input_value()) == ([], "32")


def test_a_launchpad_records_drums_from_a_later_bar_and_they_are_played_as_a_game(visit):
    visitor = visit(size=DESKTOP, host="127.0.0.1")
    visitor.context.add_init_script(FAKE_MIDI.replace("NAME", "Launchpad X LPX MIDI In"))
    visitor.open(STUDIO).button("MIDI").click()
    expect(visitor("#midi")).to_contain_text("is ready")
    visitor.button("Done").click()
    visitor.button("Drums").click()
    visitor(".ruler span").nth(1).click()
    visitor.press("r")
    visitor.wait_for("document.querySelector('.playhead').style.getPropertyValue('--tick') > 48")
    visitor.page.evaluate("strike([11])")
    visitor.press("Escape")
    ((tick, _, pad),) = shown_notes(visitor)
    assert (tick >= 48, pad) == (True, 3)
    visitor.button("Play it as a game").click()
    expect(visitor("#cover h2")).to_have_text("Untitled")
    (song,) = own_songs(visitor.api)
    assert visitor.api.get(f"/songs/{song['id']}").ok()["charts"]["easy"][0]["pitch"] == 38


def test_mouse_and_keys_edit_one_draft_in_two_tabs(visit):
    visitor = visit(size=DESKTOP)
    visitor.context.add_init_script(LISTEN)
    other = visitor.open(STUDIO).new_tab().open(STUDIO)
    drag_note(visitor, 12, 3, 30)
    click_cell(visitor, 48, 1)
    expect(other(".rows i")).to_have_count(2)
    click_cell(other, 48, 1)
    other(".roll-view").focus()
    other.press("ArrowUp", "ArrowRight", "Enter", "Shift+ArrowRight")
    expect(other("#announcer")).to_have_text("Re, bar 1, beat 1.5: a note. Length in beats: 1.")
    both = [[6, 12, 1], [12, 24, 3]]
    visitor('.rows i[style*="length: 12"]').wait_for()
    assert shown_notes(visitor) == shown_notes(other) == both
    other.page.close()

    visitor.button("New draft").click()
    visitor.open(STUDIO)
    assert shown_notes(visitor) == []
    visitor.button("Undo").click()
    assert shown_notes(visitor) == both
    visitor("#tempo").fill("999")
    visitor("#bars").fill("1")
    expect(visitor("#tempo")).to_have_value("200")
    visitor.button("Listen").click()
    visitor.wait_for("heard.length")
    expect(visitor(".desk")).to_have_attribute("data-state", "stopped")
    assert visitor.page.evaluate("heard.at(-1).hertz") == 392


def test_a_finger_adds_lengthens_and_removes_notes_and_scrolls_without_adding(visit):
    visitor = visit(size=PHONE, has_touch=True, is_mobile=True).open(STUDIO)
    touches = visitor.context.new_cdp_session(visitor.page)

    def swipe(pad, ticks):
        points = [cell_point(visitor, tick, pad) for tick in ticks]
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            touches.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    for tick, pad in ((6, 2), (0, 4), (0, 4)):
        visitor.page.touchscreen.tap(*cell_point(visitor, tick, pad))
    swipe(2, (6, 12, 18, 24))
    swipe(0, (36, 24, 12, 0))
    visitor.wait_for("document.querySelector('.roll-view').scrollLeft > 0")
    assert shown_notes(visitor) == [[6, 24, 2]]


def test_each_version_replaces_the_last_unless_that_is_shared(visit, tmp_path):
    with Server(tmp_path, workers=1, limits="MAX_SONGS_PER_OWNER=2") as site:
        visitor = visit(site, size=DESKTOP).open(STUDIO)
        visitor.button("Play it as a game").click()
        expect(visitor("#finish .error")).to_have_text("Record or add some notes first.")
        click_cell(visitor, 0, 0)
        assert download(visitor) == [60]
        click_cell(visitor, 12, 1)
        visitor("#title").fill("First <i>")
        shared_id = share_draft(visitor).split("song=")[1]
        assert [song["id"] for song in own_songs(visitor.api)] == [shared_id]

        # The second of these finds the player's songs at their limit.
        click_cell(visitor, 24, 2)
        expect(visitor("#finish textarea")).to_have_count(0)
        assert download(visitor) == [60, 62, 64]
        click_cell(visitor, 36, 3)
        visitor.button("Play it as a game").click()
        expect(visitor("#cover h2")).to_have_text("First <i>")
        assert len(own_songs(visitor.api)) == 2
        assert len(site.client().get(f"/songs/{shared_id}").ok()["tracks"][0]["notes"]) == 2

        # A new draft is another song, and takes the place of none.
        visitor.open(STUDIO).button("New draft").click()
        click_cell(visitor, 0, 5)
        visitor.button("Play it as a game").click()
        expect(visitor("#finish .error")).to_contain_text("You have 2 songs")


def test_a_guest_who_signs_up_keeps_the_draft_and_the_next_person_does_not(visit, tmp_path):
    with Server(tmp_path, workers=1) as site:
        site.client().sign_up("Next")
        visitor = visit(site, size=DESKTOP).open(STUDIO)
        click_cell(visitor, 6, 4)
        visitor.open("/signup").fill_in("Maker", "Sign up")
        visitor(".recovery-code").wait_for()
        assert shown_notes(visitor.open(STUDIO)) == [[6, 6, 4]]
        visitor.open("/profile").button("Log out").click()
        visitor.link("Log in").wait_for()
        assert shown_notes(visitor.open(STUDIO)) == []

        click_cell(visitor, 0, 1)
        visitor.link("Log in").click()
        visitor.fill_in("Next", "Log in")
        expect(visitor("#guest-draft")).to_be_visible()
        assert shown_notes(visitor) == []
        visitor.button("Yes, bring it along").click()
        assert shown_notes(visitor) == [[0, 6, 1]]
