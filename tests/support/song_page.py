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
window.playByEar = async ({ presses, fromMs, device, rate }) => {
  const until = async (isDue) => { while (!isDue()) await new Promise((go) => setTimeout(go, 2)); };
  await until(() => clicks.length === 4);
  const start = 2 * clicks[3].when - clicks[2].when;
  clicks.length = 0;
  const pageTime = (ms) => performance.now() + (start + audio.outputLatency - audio.currentTime) * 1000 + (ms - fromMs) / rate;
  const steps = presses.flatMap(({ press, at_ms, held_ms }) => [[at_ms, press, true], [at_ms + held_ms - 1, press, false]]);
  for (const [ms, pad, isDown] of steps.sort((a, b) => a[0] - b[0])) {
    while (performance.now() < pageTime(ms)) await new Promise((go) => setTimeout(go, pageTime(ms) - performance.now()));
    const send = (target, event) => target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: pageTime(ms) }));
    if (device === "keys") send(document.body, new KeyboardEvent(isDown ? "keydown" : "keyup", { code: KEYS[pad], key: KEYS[pad].at(-1).toLowerCase(), bubbles: true }));
    if (device === "fingers") send(document.querySelectorAll(".highway .pad")[pad], new PointerEvent(isDown ? "pointerdown" : "pointerup", { pointerId: 10 + pad, bubbles: true }));
    if (device === "midi") sendMidi([0x90, 60 + pad, isDown ? 100 : 0], pageTime(ms));
    if (device === "mat") devices[0].down = isDown ? [[14, 14, 13, 12, 15, 15][pad]] : [];
  }
};
""".replace("KEYS", str(list(KEYS)))


def open_song(visitor, query=""):
    visitor.context.add_init_script(LISTEN)
    visitor.knowing_holds().open(f"/play/keybeats?mode=song&{query}")
    expect(visitor("#cover")).to_be_visible()
    return visitor


def play_by_ear(visitor, presses, from_ms=0, device="keys", rate=1):
    """Makes the presses, once a count-in has ended."""
    given = {"presses": presses, "fromMs": from_ms, "device": device, "rate": rate}
    visitor.page.evaluate("(given) => playByEar(given)", given)
