"""Plays the song page by ear: it takes the song's time from the count-in that it hears."""

from playwright.sync_api import expect

KEYS = ("KeyS", "KeyD", "KeyF", "KeyJ", "KeyK", "KeyL")

# Each event carries the time at which it was due, so that a busy machine does not spoil a run.
LISTEN = """
Object.assign(window, { heard: [], clicks: [] });
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  const entry = { hertz: Math.round(this.frequency.value), when, madeAt: performance.now() };
  window.audio = this.context;
  if (entry.hertz === 1568) clicks.length = 0;
  ([1568, 1175].includes(entry.hertz) && clicks.length < 4 ? clicks : heard).push(entry);
  start.call(this, when);
};
window.playByEar = async ({ presses, fromMs, touch, rate }) => {
  const until = async (isDue) => { while (!isDue()) await new Promise((go) => setTimeout(go, 2)); };
  await until(() => clicks.length === 4);
  const start = 2 * clicks[3].when - clicks[2].when;
  clicks.length = 0;
  const pageTime = (ms) => performance.now() + (start + audio.outputLatency - audio.currentTime) * 1000 + (ms - fromMs) / rate;
  const steps = presses.flatMap(({ press, at_ms, held_ms }) => [[at_ms, press, true], [at_ms + held_ms - 1, press, false]]);
  for (const [ms, pad, isDown] of steps.sort((a, b) => a[0] - b[0])) {
    await until(() => performance.now() >= pageTime(ms));
    const event = touch
      ? new PointerEvent(isDown ? "pointerdown" : "pointerup", { pointerId: 10 + pad, bubbles: true })
      : new KeyboardEvent(isDown ? "keydown" : "keyup", { code: KEYS[pad], key: "x", bubbles: true });
    Object.defineProperty(event, "timeStamp", { value: pageTime(ms) });
    (touch ? document.querySelectorAll(".highway .pad")[pad] : document.body).dispatchEvent(event);
  }
};
""".replace("KEYS", str(list(KEYS)))


def open_song(visitor, query=""):
    visitor.context.add_init_script(LISTEN)
    visitor.open(f"/play/keybeats?mode=song&{query}")
    expect(visitor("#cover")).to_be_visible()
    return visitor


def play_by_ear(visitor, presses, from_ms=0, touch=False, rate=1):
    """Makes the presses, once a count-in has ended."""
    given = {"presses": presses, "fromMs": from_ms, "touch": touch, "rate": rate}
    visitor.page.evaluate("(given) => playByEar(given)", given)
