/** The metronome of `rhythm`: a tick and a lamp for each beat. */

import { playNotes } from "#memory/playback.js";
import { runningContext, tone } from "#shared/audio.js";
import { BEATS_PER_BAR } from "./music.js";
import { BEAT_MS } from "./predict.js";

/** @import {Sound} from "#shared/audio.js" */
/** @import {KeyBeatsView} from "./predict.js" */

const COUNT_IN_BEATS = 2;
export const COUNT_IN_MS = COUNT_IN_BEATS * BEAT_MS;
/** It goes on for this long after a phrase, for the player to come in on. */
const TRAILING_BEATS = 8;
const LAMP_MS = 150;
const TICK_SECONDS = 0.02;

/** Returns a beat's tick, which is far above the pads' notes. @param {number} beat @returns {Sound} */
const tickOf = (beat) => (context, output, when) =>
  tone(beat ? 2093 : 3136, "sine", beat ? 0.09 : 0.13)(context, output, when, TICK_SECONDS);

/** @returns {Sound} */
const silence = () => () => {};

/** Returns the number of the beat on which a phrase's last note ends. @param {KeyBeatsView} view */
function lastBeat({ beats }) {
  const last = beats?.at(-1);
  return last ? Math.floor((last.at_ms + last.held_ms) / BEAT_MS) : 0;
}

/** @param {(beat: number, isLit: boolean) => void} light Shows a beat of the bar. */
export function createPulse(light) {
  let stop = () => {};

  /**
   * @param {number} first @param {number} last Beats, counted from the phrase's first note.
   * @param {number} leadMs The time until that note. @param {(beat: number) => Sound} soundOf
   */
  function run(first, last, leadMs, soundOf) {
    stop();
    const beats = Array.from({ length: last - first + 1 }, (_, index) => ({
      pad: (first + index + BEATS_PER_BAR) % BEATS_PER_BAR,
      at_ms: (first + index) * BEAT_MS,
      held_ms: LAMP_MS,
    }));
    stop = playNotes(beats, leadMs, { soundOf, light, onEnd() {} });
  }

  return {
    /** Counts a phrase in, and keeps its time. @param {KeyBeatsView} view @param {number} leadMs */
    accompany(view, leadMs) {
      run(-COUNT_IN_BEATS, lastBeat(view) + TRAILING_BEATS, leadMs, tickOf);
    },
    /**
     * Starts again from the player's first note, which sets the clock. Where the speaker's delay is
     * unknown only the lamps go on, since a late tick would lead the player astray.
     *
     * @param {KeyBeatsView} view @param {number} time When that note began.
     */
    follow(view, time) {
      const latency = runningContext()?.outputLatency;
      const leadMs = time - performance.now() - (latency ?? 0) * 1000;
      run(0, lastBeat(view), leadMs, latency === undefined ? silence : tickOf);
    },
    stop: () => stop(),
  };
}
