"""Helpers for testing a page's sound."""

# Records each of Simon's tones as it is scheduled.
WATCH_TONES = """
window.tones = [];
const { start, stop } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  this.noted = { hertz: this.frequency.value, when };
  if (this.type === "triangle") tones.push(this.noted);
  start.call(this, when);
};
OscillatorNode.prototype.stop = function (when) {
  this.noted.until = when;
  stop.call(this, when);
};
window.AudioContext = class extends AudioContext {
  constructor(options) {
    super(options);
    window.audio = this;
  }
};
"""


def in_page(page, function, argument=None):
    """Calls `function`, which may `await load("shared/audio.js")` the page's own modules."""
    return page.evaluate(
        f"""(argument) => {{
          const root = document.querySelector("link[rel=icon]").href.replace("shared/icon.svg", "");
          const load = (name) => import(root + name);
          return ({function})(argument);
        }}""",
        argument,
    )
