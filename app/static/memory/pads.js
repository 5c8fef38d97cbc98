/** An instrument's lights and sounds, which go together whoever plays it. */

import { playSound } from "../shared/audio.js";
import { findAll } from "../shared/dom.js";

/** @import {Sound} from "../shared/audio.js" */

const SHORTEST_MS = 160;
const SHORTEST_SIGNAL_MS = 800;
const LONGEST_SECONDS = 2.5;
const RELEASE_SECONDS = 0.02;

/** @param {HTMLElement} instrument @param {(pad: number) => Sound} soundOf */
export function createPads(instrument, soundOf) {
  const pads = findAll(".pad", instrument);
  let silenceSignal = () => {};
  let signalTimer = 0;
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

  /** @param {number} pad */
  function down(pad) {
    end(pad);
    light(pad, true);
    sounding.set(pad, {
      since: performance.now(),
      stop: playSound(soundOf(pad), LONGEST_SECONDS),
      timer: 0,
    });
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

  /** Success or failure, seen and heard. @param {string} kind @param {Sound} sound @param {number} ms */
  function signal(kind, sound, ms) {
    endSignal();
    instrument.dataset.signal = kind;
    silenceSignal = playSound(sound, ms / 1000);
    signalTimer = setTimeout(endSignal, Math.max(ms, SHORTEST_SIGNAL_MS));
  }

  function endSignal() {
    clearTimeout(signalTimer);
    silenceSignal();
    delete instrument.dataset.signal;
  }

  function reset() {
    endSignal();
    for (const pad of pads.keys()) end(pad);
  }

  return { pads, light, down, up, signal, endSignal, reset };
}
