/**
 * Performs a round. Its tones are scheduled on the audio clock, all at once, and its lights follow
 * that clock, so a busy page can delay a light but never a tone. Without sound, as before the
 * first gesture, the page's own clock stands in.
 */

import { playSound, runningContext } from "../shared/audio.js";

/** @import {Sound} from "../shared/audio.js" */
/** @typedef {{pad: number, at_ms: number, held_ms: number}} Note */

/** A wall shows a round this long after the move that began it, and the sound must go with it. */
export const WALL_LEAD_MS = 1400;
// Sooner than this, the start of a tone may already be past when the audio thread gets it.
const SCHEDULING_MS = 20;
// A timer, since a browser that is slow to paint hands out too few frames to see every note.
const TICK_MS = 5;

/** @param {number[]} sequence @param {number} heldMs @param {number} gapMs @returns {Note[]} */
export const evenNotes = (sequence, heldMs, gapMs) =>
  sequence.map((pad, index) => ({ pad, at_ms: index * (heldMs + gapMs), held_ms: heldMs }));

/**
 * @param {Note[]} notes @param {number} leadMs The silence before the first.
 * @param {object} stage
 * @param {(pad: number) => Sound} stage.soundOf
 * @param {(pad: number, isLit: boolean) => void} stage.light
 * @param {() => void} stage.onEnd
 * @param {(fraction: number) => void} [stage.onProgress]
 * @returns {() => void} Stops light and sound at once.
 */
export function playNotes(notes, leadMs, { soundOf, light, onEnd, onProgress }) {
  const endMs = Math.max(...notes.map((note) => note.at_ms + note.held_ms));
  let pageStart = performance.now() + leadMs;
  /** @type {number | null} */
  let audioStart = null;
  /** @type {(() => void)[]} */
  let silencers = [];
  /** @type {Note | undefined} */
  let lit;
  let timer = 0;

  /** Milliseconds since the first note, as the player hears it. */
  function position() {
    const context = runningContext();
    if (!context) {
      silence();
      return performance.now() - pageStart;
    }
    audioStart ??= schedule(context, performance.now() - pageStart);
    const ms = (context.currentTime - audioStart) * 1000;
    pageStart = performance.now() - ms;
    return ms - (context.outputLatency || 0) * 1000;
  }

  /** @param {AudioContext} context @param {number} nowMs */
  function schedule(context, nowMs) {
    const start = context.currentTime - nowMs / 1000;
    silencers = notes
      .filter((note) => note.at_ms > nowMs + SCHEDULING_MS)
      .map((note) => playSound(soundOf(note.pad), note.held_ms / 1000, start + note.at_ms / 1000));
    return start;
  }

  function silence() {
    for (const stop of silencers.splice(0)) stop();
    audioStart = null;
  }

  /** @param {Note | undefined} note */
  function setLit(note) {
    if (note === lit) return;
    if (lit) light(lit.pad, false);
    // Two notes on one pad keep a dark frame between them, even if a slow page missed the gap.
    lit = note?.pad === lit?.pad ? undefined : note;
    if (lit) light(lit.pad, true);
  }

  function tick() {
    const ms = position();
    setLit(notes.find((note) => note.at_ms <= ms && ms < note.at_ms + note.held_ms));
    onProgress?.(Math.max(0, Math.min(1, ms / endMs)));
    if (ms < endMs) timer = setTimeout(tick, TICK_MS);
    else onEnd();
  }

  tick();
  return () => {
    clearTimeout(timer);
    silence();
    setLit(undefined);
  };
}
