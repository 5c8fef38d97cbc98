"""The states of the studio, and of the page of a player's songs."""

from playwright.sync_api import expect

from tests.support.songs import line, midi_file, track
from tests.support.studio import SONGS, STUDIO, pick_file, share_draft


def own_songs(visitor):
    visitor.open(SONGS)
    yield "own-songs-empty"
    pick_file(visitor, "A_very_long_title_" + "w" * 50 + ".mid", midi_file(track(line([60, 67]))))
    expect(visitor("#own li")).to_have_count(1)
    pick_file(visitor)
    expect(visitor("#own li")).to_have_count(2)
    visitor("#tune summary").click()
    yield "own-songs-imported"
    pick_file(visitor, "notes.mid", b"Not music")
    visitor(".refusals p").wait_for()
    visitor.button("More for Night walk").click()
    visitor.button("Share by link").click()
    visitor("#own textarea").wait_for()
    yield "own-songs-shared"
    visitor.button("Delete").click()
    yield "own-songs-delete"


def studio(visitor):
    visitor.open(STUDIO)
    yield "studio-empty"
    visitor(".roll-view").focus()
    up, down, right, longer = "ArrowUp", "ArrowDown", "ArrowRight", "Shift+ArrowRight"
    for way in (up, up, up, down, up, up, down, down, down):
        visitor.press("Enter", longer, right, right, way, "Enter", right)
    visitor.press("Home")
    yield "studio-tune"
    visitor.button("Drums").click()
    visitor("#beat").select_option("latin")
    visitor.button("Record").click()
    yield "studio-recording"
    share_draft(visitor)
    yield "studio-shared"
