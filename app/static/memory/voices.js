/** A pad's light and sound, which go together whoever plays it. */

import { play } from "../shared/audio.js";

/** @import {Sound} from "../shared/audio.js" */

const SHORTEST_MS = 160;
const LONGEST_SECONDS = 2.5;
const RELEASE_SECONDS = 0.02;

/** @param {HTMLElement[]} pads @param {(pad: number) => Sound} soundOf */
export function createVoices(pads, soundOf) {
  /** @type {Map<number, {since: number, stop: (fade?: number) => void, timer: number}>} */
  const sounding = new Map();

  /** @param {number} pad @param {boolean} isLit */
  const light = (pad, isLit) => void pads[pad].classList.toggle("lit", isLit);

  /** @param {number} pad @param {number} [fade] */
  function end(pad, fade) {
    const voice = sounding.get(pad);
    sounding.delete(pad);
    clearTimeout(voice?.timer);
    voice?.stop(fade);
    light(pad, false);
  }

  /** @param {number} pad @param {Sound} [sound] */
  function down(pad, sound = soundOf(pad)) {
    end(pad);
    light(pad, true);
    sounding.set(pad, { since: performance.now(), stop: play(sound, LONGEST_SECONDS), timer: 0 });
  }

  /** The briefest tap is still seen and heard. @param {number} pad @param {number} [lastsMs] */
  function up(pad, lastsMs = SHORTEST_MS) {
    const voice = sounding.get(pad);
    if (!voice) return;
    clearTimeout(voice.timer);
    voice.timer = setTimeout(
      () => end(pad, RELEASE_SECONDS),
      voice.since + lastsMs - performance.now(),
    );
  }

  function hush() {
    for (const pad of pads.keys()) end(pad);
  }

  return { light, down, up, hush };
}
