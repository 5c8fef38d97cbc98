"""Measures a page's size, its delay after input, and the timing of its tones."""

from playwright.sync_api import expect, sync_playwright

from benchmarks.figures import Figure, percentile
from tests.support import chromium, solvers
from tests.support.games import GAMES
from tests.support.server import Server
from tests.support.visitor import ARROWS, PHONE, Visitor

FRAME_MS = 1000 / 60
MOVE_PAIRS = 12

# Records the time from each key's time stamp to the board's change, and how many frames began in between.
WATCH_RESPONSES = """
window.responses = [];
let [frames, key] = [0, null];
const count = () => { frames++; requestAnimationFrame(count); };
count();
addEventListener("keydown", (event) => { key = { at: event.timeStamp, frames }; }, true);
new MutationObserver((changes) => {
  if (!key || !changes.some(({ target }) => target.closest?.(".pad, .lamp, [data-step], .tray"))) return;
  responses.push({ ms: performance.now() - key.at, frames: frames - key.frames });
  key = null;
}).observe(document, { subtree: true, attributes: true, childList: true });
"""

# Records each tone's onset on the audio thread, while the page is kept busy.
RECORD_ONSETS = """
window.onsets = [];
const recorder = `registerProcessor("recorder", class extends AudioWorkletProcessor {
  quiet = Infinity;
  process([[samples = new Float32Array(128)]]) {
    samples.forEach((sample, at) => {
      if (Math.abs(sample) < 1e-4) return void this.quiet++;
      if (this.quiet > sampleRate / 20) this.port.postMessage((1000 * (currentFrame + at)) / sampleRate);
      this.quiet = 0;
    });
    return true;
  }
})`;
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) {
    this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([recorder], { type: "text/javascript" }))).then(() => {
      const node = new AudioWorkletNode(this.context, "recorder");
      node.port.onmessage = ({ data }) => onsets.push(data);
      connect.call(connect.call(this, node), target);
      window.isRecording = true;
    });
  }
  return connect.call(this, target);
};
setInterval(() => { for (const end = performance.now() + 50; performance.now() < end; ); }, 130);
"""


def transfer_sizes(visitor, path):
    """Opens a page, and returns the bytes fetched for each URL, headers included."""
    session, urls, sizes = visitor.context.new_cdp_session(visitor.page), {}, {}
    session.send("Network.enable")
    session.on(
        "Network.requestWillBeSent",
        lambda event: urls.update({event["requestId"]: event["request"]["url"]}),
    )
    session.on(
        "Network.loadingFinished",
        lambda event: sizes.update({urls[event["requestId"]]: event["encodedDataLength"]}),
    )
    visitor.open(path).page.wait_for_timeout(700)
    session.detach()
    return {url: size for url, size in sizes.items() if size}


def memory_keys(visitor, game, keys):
    play = visitor.api.deal(game)
    for _ in range(18):
        play = visitor.api.move(play, *({"press": pad} for pad in play["view"]["sequence"]))
    visitor.open_play(play).press("Enter")
    visitor.in_phase("listening")
    return [keys[pad] for pad in play["view"]["sequence"]]


def duel_keys(visitor):
    visitor.open_play(visitor.api.deal("blinks"))
    for length in (3, 4, 5):
        expect(visitor.stat("Steps")).to_have_text(str(length))
        expect(visitor("#status")).to_have_text("Go!")
        for way in visitor.stored_play()["view"]["sequence"]:
            yield from ({"up": "w", "left": "a", "down": "s", "right": "d"}[way], ARROWS[way])


def puzzle_keys(visitor, game):
    view = visitor.open(f"/play/{game}").stored_play()["view"]
    if game == "pipes":
        visitor.press("ArrowUp", "ArrowRight" if view["start"] % 5 < 4 else "ArrowLeft")
        return ["Space", "u"] * MOVE_PAIRS
    if game == "tiles":
        return (
            ["ArrowDown", "ArrowUp"] if view["cells"].index(0) > 2 else ["ArrowUp", "ArrowDown"]
        ) * MOVE_PAIRS
    keys, cells = [], view["cells"]
    for index in range(2 * MOVE_PAIRS):
        way = solvers.next_4096_move({"cells": cells, "draws": view["draws"][index:]}, depth=1)[
            "slide"
        ]
        cells = solvers.with_new_tile(solvers.slid(cells, way), view["draws"][index])
        keys.append(ARROWS[way])
    return keys


def input_delays(visitor, game):
    visitor.context.add_init_script(WATCH_RESPONSES)
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Network.enable")
    session.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1},
    )
    if game in ("simon", "keybeats"):
        keys = memory_keys(visitor, game, "QWAS" if game == "simon" else "SDFJKL")
    else:
        keys = duel_keys(visitor) if game == "blinks" else puzzle_keys(visitor, game)
    found = []
    for key in keys:
        visitor.press(key)
        visitor.page.wait_for_timeout(200)
        found.append(visitor.page.evaluate("responses.splice(0).at(-1)"))
        assert found[-1], f"{key} changed nothing in {game}"
    return found


def onset_errors(visitor):
    visitor.context.add_init_script(RECORD_ONSETS)
    play = visitor.api.deal("simon")
    for _ in range(19):
        play = visitor.api.move(play, *({"press": pad} for pad in play["view"]["sequence"]))
    visitor.open_play(play).set_hidden(True)
    visitor.press("x")
    visitor.wait_for("window.isRecording")
    visitor.page.evaluate("onsets.length = 0")
    visitor.set_hidden(False)
    visitor.in_phase("listening")
    onsets = visitor.page.evaluate("onsets")
    assert len(onsets) == 20, onsets
    return [abs(onset - onsets[0] - 340 * index) for index, onset in enumerate(onsets)]


def measure(folder):
    with Server(folder) as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        sizes, refetched, delays, late = {}, 0, {}, 0
        for game in GAMES.values():
            visitor = Visitor(browser, server, PHONE)
            sizes[game.title] = sum(transfer_sizes(visitor, f"/play/{game.id}").values()) / 1000
            refetched += sum(
                "/static/" in url for url in transfer_sizes(visitor, f"/play/{game.id}")
            )
            found = input_delays(visitor, game.id)
            delays[game.title] = percentile([each["ms"] for each in found], 95)
            late += sum(each["frames"] > 0 for each in found)
            visitor.context.close()
        error = max(
            onset_errors(Visitor(browser, server, PHONE, host="127.0.0.1", bypass_csp=True))
        )

    def format_values(values, unit):
        return ", ".join(f"{title} {value:.0f}" for title, value in values.items()) + f" {unit}"

    yield Figure(
        "A game's first load", format_values(sizes, "kB"), "under 50 kB", max(sizes.values()) < 50
    )
    yield Figure("Static files fetched on a second visit", str(refetched), "none", not refetched)
    result = f"{format_values(delays, 'ms')}; {late} inputs missed the next frame"
    yield Figure(
        "A key to the board's change, 300 ms of delay, p95",
        result,
        "within a frame, 16.7 ms",
        max(delays.values()) < FRAME_MS,
    )
    yield Figure(
        "Tone onsets over 20 steps on a busy page, worst error",
        f"{error:.2f} ms",
        "within 2 ms",
        error <= 2,
    )
