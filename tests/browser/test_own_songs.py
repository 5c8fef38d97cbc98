"""The page on which a player adds, shares and deletes songs."""

import mido
import pytest
from playwright.sync_api import expect

from tests.support.song_page import LISTEN
from tests.support.studio import SONGS, band_file, own_songs, pick_file
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  return document.querySelector("footer").dispatchEvent(drop);
}"""


def test_another_track_is_heard_and_chosen_and_only_a_shared_song_stays(visit, server):
    visitor = visit(size=PHONE)
    visitor.context.add_init_script(LISTEN)
    pick_file(visitor.open(SONGS))
    expect(visitor("#tune-about")).to_contain_text("Melody, track 2 of 3")
    visitor("#tune summary").click()
    visitor.button("Hear track 1").click()
    visitor.wait_for("heard.some(({ hertz }) => hertz === 65)")
    visitor.button("Choose track 1").click()
    expect(visitor("#tune-about")).to_contain_text("Low <b>end</b>, track 1 of 3")
    (song,) = own_songs(visitor.api)

    visitor.button("More for Night walk").click()
    visitor.button("Share by link").click()
    expect(visitor("#own textarea")).to_have_value(
        f"{visitor.origin}/play/keybeats?mode=song&song={song['id']}"
    )
    visitor.button("Choose track 3").click()
    expect(visitor("[data-part=kept]")).to_be_visible()
    assert len(own_songs(visitor.api)) == 2
    assert server.client().get(f"/songs/{song['id']}").ok()["tune"] == 0
    visitor.button("Stop sharing").click()
    expect(visitor("#toast")).to_have_text("The link no longer works.")
    server.client().get(f"/songs/{song['id']}").ok(404)
    visitor.link("Play").click()
    expect(visitor("#cover h2")).to_have_text("Night walk")


def test_dropped_files_are_added_or_refused_and_a_song_is_downloaded_and_deleted(visitor):
    files = [["letter.mid", list(b"Dear Ada")], ["band.mid", list(band_file())]]
    assert visitor.open(SONGS).page.evaluate(DROP, files) is False
    expect(visitor("#own li")).to_have_count(1)
    expect(visitor(".refusals")).to_contain_text("letter.mid")
    expect(visitor(".refusals")).to_contain_text("MIDI")
    pick_file(visitor, "large.mid", bytes(512 * 1024 + 1))
    expect(visitor(".refusals")).to_have_text(
        "large.midThat file is too large: the limit is 512 kB."
    )

    visitor.button("More for band").click()
    with visitor.page.expect_download() as download:
        visitor.button("Download as MIDI").click()
    assert download.value.suggested_filename == "band.mid"
    assert len(mido.MidiFile(download.value.path()).tracks) == 4
    visitor.button("Delete").click()
    visitor.button("Cancel").click()
    assert len(own_songs(visitor.api)) == 1
    visitor.button("Delete").click()
    visitor("dialog[open] .danger").click()
    expect(visitor("[data-part=none]")).to_be_visible()
    expect(visitor("#tune")).to_be_hidden()
    assert own_songs(visitor.api) == []
