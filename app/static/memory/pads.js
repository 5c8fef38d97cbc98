/** Lights and sounds a memory game's pads, and signals success or failure. */

import { playSound } from "../shared/audio.js";
import { findAll } from "../shared/dom.js";

/** @import {Sound} from "../shared/audio.js" */

const MIN_NOTE_MS = 160;
const MIN_SIGNAL_MS = 800;
const MAX_NOTE_SECONDS = 2.5;
const RELEASE_SECONDS = 0.02;

/** @param {HTMLElement} board Holds the `.pad` buttons. @param {(pad: number) => Sound} soundOf */
export function createPads(board, soundOf) {
  const buttons = findAll(".pad", board);
  let stopSignalSound = () => {};
  let signalTimer = 0;
  /** @type {Map<number, {since: number, stop: (fade?: number) => void, timer: number}>} */
  const notes = new Map();

  /** @param {number} pad @param {boolean} isLit */
  const light = (pad, isLit) => void buttons[pad].classList.toggle("lit", isLit);

  /** @param {number} pad @param {number} [fade] */
  function endNote(pad, fade) {
    const note = notes.get(pad);
    notes.delete(pad);
    clearTimeout(note?.timer);
    note?.stop(fade);
    light(pad, false);
  }

  /** Lights and sounds a pad until it is released. @param {number} pad */
  function press(pad) {
    endNote(pad);
    light(pad, true);
    const stop = playSound(soundOf(pad), MAX_NOTE_SECONDS);
    notes.set(pad, { since: performance.now(), stop, timer: 0 });
  }

  /** Ends a pad's note, once it has lasted `minMs`. @param {number} pad @param {number} [minMs] */
  function release(pad, minMs = MIN_NOTE_MS) {
    const note = notes.get(pad);
    if (!note) return;
    clearTimeout(note.timer);
    const waitMs = note.since + minMs - performance.now();
    note.timer = setTimeout(() => endNote(pad, RELEASE_SECONDS), waitMs);
  }

  /**
   * Sets the board's `data-signal`, and plays a sound.
   *
   * @param {string} kind @param {Sound} sound @param {number} ms
   */
  function signal(kind, sound, ms) {
    endSignal();
    board.dataset.signal = kind;
    stopSignalSound = playSound(sound, ms / 1000);
    signalTimer = setTimeout(endSignal, Math.max(ms, MIN_SIGNAL_MS));
  }

  function endSignal() {
    clearTimeout(signalTimer);
    stopSignalSound();
    delete board.dataset.signal;
  }

  /** Ends every light and sound. */
  function reset() {
    endSignal();
    for (const pad of buttons.keys()) endNote(pad);
  }

  /**
   * Sets the board's `data-phase`, and enables the pads while it is "listening".
   *
   * @param {string} phase
   */
  function showPhase(phase) {
    board.dataset.phase = phase;
    for (const pad of buttons) pad.setAttribute("aria-disabled", String(phase !== "listening"));
  }

  return { buttons, light, press, release, signal, endSignal, reset, showPhase };
}
