/** Hands timed sounds to the speaker shortly before they are due. */

import { playSound, runningContext, tone } from "#shared/audio.js";

/** @import {SongClock} from "./clock.js" */
/** @import {TimedSound} from "./mix.js" */

const AHEAD_SECONDS = 0.25;
/** A sound that is later than this is left out, since it would be off the beat. */
const LATE_SECONDS = 0.03;

/** Returns a metronome's click. @param {number} atMs @param {boolean} [isFirst] @returns {TimedSound} */
export const click = (atMs, isFirst) => ({
  atMs,
  lengthMs: 40,
  sound: tone(isFirst ? 1568 : 1175, "sine", 0.3),
});

export class Scheduler {
  #clock;
  #sounds;
  #next = 0;
  /** @type {{stop: () => void, until: number}[]} */
  #playing = [];
  /** While this is true, the sounds that come due are left out. */
  isSilent = false;

  /** @param {SongClock} clock @param {TimedSound[]} sounds In order. */
  constructor(clock, sounds) {
    this.#clock = clock;
    this.#sounds = sounds;
  }

  /** Schedules what has come near. Call it several times a second. */
  advance() {
    const now = runningContext()?.currentTime ?? 0;
    for (; this.#next < this.#sounds.length; this.#next++) {
      const { atMs, lengthMs, sound } = this.#sounds[this.#next];
      const [when, seconds] = [this.#clock.audioTime(atMs), lengthMs / this.#clock.rate / 1000];
      if (when === null || when > now + AHEAD_SECONDS) break;
      if (when < now - LATE_SECONDS || this.isSilent) continue;
      this.#playing = this.#playing.filter(({ until }) => until > now);
      this.#playing.push({ stop: playSound(sound, seconds, when), until: when + seconds + 1 });
    }
  }

  /** Fades out all that is sounding or scheduled. */
  silence() {
    for (const { stop } of this.#playing.splice(0)) stop();
  }
}
