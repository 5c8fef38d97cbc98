/** The toy's pads, counter and lamps. */

import { createVoices } from "../../memory/voices.js";
import { fanfare, play, tone } from "../../shared/audio.js";
import { find, findAll } from "../../shared/dom.js";

/** @import {Sound} from "../../shared/audio.js" */
/** @import {Play} from "../../shared/types.js" */
/** @import {SimonView} from "./predict.js" */

const HERTZ = [415, 310, 252, 209];
export const BUZZ_MS = 900;

/** The quiet square wave carries the low pads on a phone's speaker. @param {number} pad @returns {Sound} */
export function soundOf(pad) {
  return (...where) => {
    tone(HERTZ[pad], "triangle", 0.3)(...where);
    tone(HERTZ[pad], "square", 0.045)(...where);
  };
}

/** @param {Play<SimonView>} play */
export const stats = ({ score, view }) => ({ Score: score, Mistakes: view.mistakes });

/** @param {HTMLElement} root */
export function createToy(root) {
  const toy = find(".toy", root);
  const pads = findAll(".pad", root);
  const voices = createVoices(pads, soundOf);
  let silenceSignal = () => {};
  let signalTimer = 0;

  function endSignal() {
    clearTimeout(signalTimer);
    silenceSignal();
    delete toy.dataset.signal;
  }

  /** @param {"wrong" | "won"} kind @param {Sound} sound @param {number} ms */
  function signal(kind, sound, ms) {
    endSignal();
    toy.dataset.signal = kind;
    silenceSignal = play(sound, ms / 1000);
    signalTimer = setTimeout(endSignal, ms);
  }

  return {
    pads,
    voices,
    buzz: () => signal("wrong", tone(84, "sawtooth", 0.22), BUZZ_MS),
    celebrate: () => signal("won", fanfare, 1400),
    hush() {
      endSignal();
      voices.hush();
    },
    /** Null is switched off. @param {number | null} count @param {string} [mode] */
    display(count, mode = "") {
      toy.classList.toggle("on", count !== null);
      toy.dataset.playing = mode;
      find(".counter", root).textContent = count === null ? "" : String(count);
    },
  };
}
