/**
 * Plays a round back. Its tones are scheduled on the audio clock, all at once, and its lights
 * follow that clock, so a busy page can delay a light but never a tone. Without sound, as before
 * the first gesture, it uses the page's own clock.
 */

import { playSound, runningContext } from "../shared/audio.js";

/** @import {Sound} from "../shared/audio.js" */
/** @typedef {{pad: number, at_ms: number, held_ms: number}} Note */

/** How long after a move a wall shows the next round. The sound must go with it. */
export const WALL_LEAD_MS = 1400;
// Sooner than this, the start of a tone may already be past when the audio thread gets it.
const MIN_SCHEDULE_AHEAD_MS = 20;
// A timer, since a browser that is slow to paint hands out too few frames to see every note.
const TICK_MS = 5;

/**
 * Returns notes of equal length.
 *
 * @param {number[]} sequence @param {number} heldMs @param {number} gapMs @returns {Note[]}
 */
export const evenNotes = (sequence, heldMs, gapMs) =>
  sequence.map((pad, index) => ({ pad, at_ms: index * (heldMs + gapMs), held_ms: heldMs }));

/**
 * Lights and sounds notes, each at its time.
 *
 * @template {Note} N
 * @param {N[]} notes @param {number} leadMs The time until `at_ms` 0.
 * @param {object} handlers
 * @param {(pad: number, note: N) => Sound} handlers.soundOf
 * @param {(pad: number, isLit: boolean) => void} handlers.light
 * @param {() => void} handlers.onEnd
 * @param {(fraction: number) => void} [handlers.onProgress]
 * @returns {() => void} Stops light and sound at once. After the end, the last sounds ring out.
 */
export function playNotes(notes, leadMs, { soundOf, light, onEnd, onProgress }) {
  const endMs = Math.max(...notes.map((note) => note.at_ms + note.held_ms));
  let pageStart = performance.now() + leadMs;
  /** @type {number | null} */
  let audioStart = null;
  /** @type {(() => void)[]} */
  let stopSounds = [];
  /** @type {Note | undefined} */
  let lit;
  let timer = 0;

  /** Returns the milliseconds since the first note, as the player hears it. */
  function position() {
    const context = runningContext();
    if (!context) {
      cancelSounds();
      return performance.now() - pageStart;
    }
    audioStart ??= schedule(context, performance.now() - pageStart);
    const ms = (context.currentTime - audioStart) * 1000;
    pageStart = performance.now() - ms;
    return ms - (context.outputLatency || 0) * 1000;
  }

  /**
   * Schedules the notes to come, and returns the round's start on the audio clock.
   *
   * @param {AudioContext} context @param {number} nowMs
   */
  function schedule(context, nowMs) {
    const start = context.currentTime - nowMs / 1000;
    stopSounds = notes
      .filter((note) => note.at_ms > nowMs + MIN_SCHEDULE_AHEAD_MS)
      .map((note) =>
        playSound(soundOf(note.pad, note), note.held_ms / 1000, start + note.at_ms / 1000),
      );
    return start;
  }

  function cancelSounds() {
    for (const stop of stopSounds.splice(0)) stop();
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
    else {
      stopSounds = [];
      onEnd();
    }
  }

  tick();
  return () => {
    clearTimeout(timer);
    cancelSounds();
    setLit(undefined);
  };
}
