/** The dialog in which a player taps along with clicks, to find their device's delay. */

import { isMuted, runningContext } from "#shared/audio.js";
import { find, setText } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { readStored, writeStored } from "#shared/storage.js";
import { DELAY_KEY, SongClock } from "./clock.js";
import { click, Scheduler } from "./scheduler.js";
import { median } from "./summary.js";

const BEAT_MS = 600;
const CLICKS = 60;
const WARM_UP_TAPS = 2;
const TAPS = 10;
/** A tap is early by this much at most, and otherwise late for the click before. */
const MAX_EARLY_MS = 150;
const MAX_SPREAD_MS = 45;

/** Returns the delay that taps show, or null if they are too uneven. @param {number[]} tapsMs */
export function delayOf(tapsMs) {
  const errors = tapsMs.map((at) => ((at + BEAT_MS + MAX_EARLY_MS) % BEAT_MS) - MAX_EARLY_MS);
  const middle = median(errors);
  return median(errors.map((error) => Math.abs(error - middle))) > MAX_SPREAD_MS ? null : middle;
}

export function openDelayDialog() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#delay"));
  const slider = /** @type {HTMLInputElement} */ (find("input", dialog));
  const [pad, status] = [find("[data-part=tap]", dialog), find("[role=status]", dialog)];
  /** @type {{clock: SongClock, clicks: Scheduler, timer: number, taps: number[]} | null} */
  let trial = null;

  /** @param {number} delayMs */
  function store(delayMs) {
    slider.value = String(delayMs);
    writeStored(DELAY_KEY, slider.valueAsNumber);
    setText(find("output", dialog), t("{number} ms", { number: slider.valueAsNumber }));
  }

  function stop(message = "") {
    clearInterval(trial?.timer);
    trial?.clicks.silence();
    trial = null;
    setText(pad, t("Start the clicks"));
    setText(status, message);
  }

  function start() {
    if (isMuted()) return stop(t("The sound is muted. Turn it on to hear the clicks."));
    const clock = new SongClock(-BEAT_MS, 1, 0);
    const clicks = new Scheduler(
      clock,
      Array.from({ length: CLICKS }, (_, beat) => click(beat * BEAT_MS)),
    );
    const timer = setInterval(() => {
      clock.follow();
      clicks.advance();
      if (clock.at() > CLICKS * BEAT_MS) stop();
    }, 20);
    trial = { clock, clicks, timer, taps: [] };
    setText(pad, t("Tap here, or press a key"));
    setText(status, t("Taps to go: {number}", { number: TAPS }));
  }

  /** @param {Event} event */
  function tap({ timeStamp }) {
    if (!trial) return start();
    if (!runningContext()) return;
    const left = TAPS - trial.taps.push(trial.clock.at(timeStamp));
    if (left > 0) return setText(status, t("Taps to go: {number}", { number: left }));
    const delayMs = delayOf(trial.taps.slice(WARM_UP_TAPS));
    if (delayMs === null) return stop(t("Those taps were too uneven to tell. Try once more."));
    store(delayMs);
    stop(t("The delay is set to {number} ms.", { number: slider.valueAsNumber }));
    // A tap too many must not start the clicks again.
    pad.inert = true;
    setTimeout(() => pad.removeAttribute("inert"), 2 * BEAT_MS);
  }

  pad.onpointerdown = tap;
  dialog.onkeydown = (event) => {
    const isTap = event.target === pad && (event.key.length === 1 || event.key === "Enter");
    if (!isTap || event.repeat) return;
    event.preventDefault();
    tap(event);
  };
  slider.oninput = () => store(slider.valueAsNumber);
  dialog.onclose = () => stop();
  store(readStored(DELAY_KEY, 0));
  stop();
  dialog.showModal();
}
