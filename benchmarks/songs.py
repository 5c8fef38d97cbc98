"""The song page's frames, sound and size, and what an import costs others."""

import random
import time
from itertools import pairwise

from playwright.sync_api import sync_playwright

from app.songs import built_in
from benchmarks.feel import FRAME_MS, transfer_sizes
from benchmarks.figures import Figure, percentile
from benchmarks.traffic import Slider, run_during
from tests.support import chromium
from tests.support.server import Server
from tests.support.song_page import open_song, play_by_ear
from tests.support.songs import midi_file, perfect_presses, track
from tests.support.visitor import PHONE, Visitor

WATCH = """() => {
  Object.assign(window, { frameTimes: [], soundDelays: [] });
  const note = (time) => (frameTimes.push(time), requestAnimationFrame(note));
  requestAnimationFrame(note);
  let at, count;
  addEventListener("keydown", () => ([at, count] = [performance.now(), heard.length]), { capture: true });
  addEventListener("keydown", () => heard[count] && soundDelays.push(heard.at(-1).madeAt - at));
}"""


def densest_song():
    def density(song):
        return len(song["charts"]["hard"]) / song["seconds"]

    return max(map(built_in.load, built_in.entries()), key=density)


def play_through(visitor, song, slowdown):
    """Returns the gaps between frames, and the delays from a key to its sound."""
    open_song(visitor, f"song={song['id']}&level=hard")
    devtools = visitor.context.new_cdp_session(visitor.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    visitor.button("Start").click()
    visitor("#pause:enabled").wait_for()
    visitor.page.evaluate(WATCH)
    play_by_ear(visitor, perfect_presses(song["charts"]["hard"]))
    times, delays = visitor.page.evaluate("[frameTimes, soundDelays]")
    visitor.context.close()
    # The first second is the count-in, in which this script itself arrives.
    return [later - earlier for earlier, later in pairwise(times[60:])], delays


def measure(folder):
    song = densest_song()
    with Server(folder) as site:
        with sync_playwright() as playwright:
            browser = chromium.launch(playwright)
            visitor = Visitor(browser, site, PHONE)
            size = (
                sum(transfer_sizes(visitor, f"/play/keybeats?mode=song&song={song['id']}").values())
                / 1000
            )
            visitor.context.close()
            _, delays = play_through(Visitor(browser, site, PHONE), song, 1)
            gaps, _ = play_through(Visitor(browser, site, PHONE), song, 4)
        yield Figure("A song's first load", f"{size:.0f} kB", "under 80 kB", size < 80)
        delay = percentile(delays, 95)
        yield Figure(
            "A key to its scheduled sound, p95", f"{delay:.1f} ms", "within 5 ms", delay <= 5
        )
        dropped = sum(round(gap / FRAME_MS) - 1 for gap in gaps)
        result = f"{dropped} of {len(gaps) + dropped:,}, in {song['title']}"
        yield Figure(
            "Dropped frames, with the processor slowed fourfold", result, "none", not dropped
        )
        yield from _import(site)


def _import(site):
    chance, client, took = random.Random(1), site.client(), []
    lines = [
        [(172 * index, 160, chance.randrange(50, 80)) for index in range(5_000)] for _ in range(4)
    ]
    data = midi_file(*(track(notes, channel) for channel, notes in enumerate(lines)))

    def upload():
        started = time.monotonic()
        client.post("/songs", files={"file": ("long.mid", data)}).ok(201)
        took.append(time.monotonic() - started)

    slowest = max(run_during(site, [Slider(site.client()) for _ in range(8)], [upload])[0].times_ms)
    yield Figure("An import of 20,000 notes", f"{took[0]:.1f} s", "under 2 s", took[0] < 2)
    yield Figure(
        "The slowest move meanwhile", f"{slowest:.0f} ms", "100 ms at most", slowest <= 100
    )
