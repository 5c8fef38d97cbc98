"""Drives the studio and the page of a player's songs."""

from playwright.sync_api import expect

from tests.support.songs import SCALE, line, midi_file, track

STUDIO, SONGS = "/keybeats/studio", "/keybeats/songs"
SHOWN_NOTES = """(notes) => notes.map(({ style }) =>
  ["tick", "length", "pad"].map((name) => Number(style.getPropertyValue(`--${name}`))))"""


def band_file():
    return midi_file(
        track(line([36, 43] * 4), channel=1, name="Low <b>end</b>", program=33),
        track(line(SCALE), name="Melody", program=73),
        track(line([36, 38] * 4), channel=9),
    )


def pick_file(visitor, name="Night_walk.mid", data=None):
    with visitor.page.expect_file_chooser() as chooser:
        visitor.button("Choose a file").click()
    buffer = band_file() if data is None else data
    chooser.value.set_files({"name": name, "mimeType": "audio/midi", "buffer": buffer})


def own_songs(client):
    return [song for song in client.get("/songs").ok()["songs"] if song["is_own"]]


def cell_point(visitor, tick, pad):
    """Returns a point just inside the grid's cell that starts at a tick."""
    visitor(".roll").scroll_into_view_if_needed()
    box = visitor(".rows").bounding_box()
    ticks = 48 * int(visitor("#bars").input_value())
    return box["x"] + box["width"] * (tick + 2) / ticks, box["y"] + box["height"] * (5.5 - pad) / 6


def click_cell(visitor, tick, pad):
    visitor.page.mouse.click(*cell_point(visitor, tick, pad))


def drag_note(visitor, tick, pad, to_tick):
    mouse = visitor.page.mouse
    mouse.move(*cell_point(visitor, tick, pad))
    mouse.down()
    mouse.move(*cell_point(visitor, to_tick, pad), steps=2)
    mouse.up()


def shown_notes(visitor):
    """Returns `[tick, length, pad]` for each note on the grid."""
    return sorted(visitor(".rows i").evaluate_all(SHOWN_NOTES))


def share_draft(visitor):
    visitor.button("Share by link").click()
    expect(visitor("#finish [role=status]")).to_contain_text("Anybody who has the link")
    return visitor("#finish textarea").input_value()
