/** A song's time as it is heard. It follows the audio clock, and runs on where there is none. */

import { runningContext } from "#shared/audio.js";

export const DELAY_KEY = "keybeats:delay";
/** The audio clock moves in steps, so the page's estimate of it is smoothed by this share. */
const SMOOTHING = 0.03;
/** A larger difference is no such step, and is followed at once. */
const JUMP_MS = 60;

export class SongClock {
  /** The page's time at which the song's start leaves the speaker. */
  #zeroMs;
  /** The page's time minus the audio clock's, for what leaves the speaker. @type {number | null} */
  #offsetMs = null;

  /**
   * @param {number} fromMs Where in the song it stands now.
   * @param {number} rate 1 for the song's own tempo.
   * @param {number} delayMs How much later than the browser says its sound is heard.
   */
  constructor(fromMs, rate, delayMs) {
    this.rate = rate;
    this.delayMs = delayMs;
    this.#zeroMs = performance.now() - fromMs / rate - delayMs;
    this.follow();
  }

  /** Keeps in step with the audio clock. Call it often. */
  follow() {
    const context = runningContext();
    const heard = context && context.currentTime - (context.outputLatency || 0);
    const measured = heard === null ? null : performance.now() - heard * 1000;
    if (measured === null || this.#offsetMs === null) {
      this.#offsetMs = measured;
      return;
    }
    const drift = measured - this.#offsetMs;
    const step = Math.abs(drift) > JUMP_MS ? drift : drift * SMOOTHING;
    this.#offsetMs += step;
    this.#zeroMs += step;
  }

  /** Returns the song's time at one of the page's, such as an event's. @param {number} [pageMs] */
  at(pageMs = performance.now()) {
    return (pageMs - this.#zeroMs - this.delayMs) * this.rate;
  }

  /** Returns when to play a moment of the song, or null with no sound. @param {number} songMs */
  audioTime(songMs) {
    if (this.#offsetMs === null) return null;
    return (this.#zeroMs - this.#offsetMs + songMs / this.rate) / 1000;
  }

  /** How long a sound that starts now takes to be heard. */
  get lagMs() {
    return this.delayMs + 1000 * (runningContext()?.outputLatency || 0);
  }
}
