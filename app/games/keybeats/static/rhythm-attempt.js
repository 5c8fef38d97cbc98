/**
 * Collects one attempt at a rhythm. A note is graded as its key goes down, but becomes a move only
 * once its length is known. Moves are sent in the order in which their notes began.
 */

import { HOLD_POINTS, judge } from "./predict.js";

/** @import {KeyBeatsView} from "./predict.js" */

export const MAX_TIME_MS = 600_000;

/** Rounds a time into the range that the server accepts. @param {number} ms */
const clampMs = (ms) => Math.max(0, Math.min(MAX_TIME_MS, Math.round(ms)));

/**
 * How a note's length was judged.
 *
 * @typedef {{grade: "right" | "near" | "off", errorMs: number, points: number}} Hold
 */

/** Judges the length of a note. @param {number} dueMs @param {number} heldMs @returns {Hold} */
export function judgeHold(dueMs, heldMs) {
  const errorMs = heldMs - dueMs;
  const window = HOLD_POINTS.findIndex(([ms]) => Math.abs(errorMs) <= ms);
  if (window < 0) return { grade: "off", errorMs, points: 0 };
  return { grade: window ? "near" : "right", errorMs, points: HOLD_POINTS[window][1] };
}

export class RhythmAttempt {
  /** @type {{press: number, at_ms: number, held_ms?: number}[]} */
  notes = [];
  /** The judged holds, by note. A missed note has none. @type {Hold[]} */
  holds = [];
  #sent = 0;
  #startedAt = 0;

  /**
   * @param {KeyBeatsView} view @param {(move: import("#shared/types.js").Move) => void} send
   */
  constructor(view, send) {
    this.view = view;
    this.send = send;
  }

  get isFull() {
    return this.notes.length === this.view.level;
  }

  /** Begins a note, and returns its grade. @param {number} pad @param {number} time */
  press(pad, time) {
    if (!this.notes.length) this.#startedAt = time;
    const earlier = this.notes.map((note) => note.at_ms);
    // A key's and a finger's events can arrive out of order.
    const atMs = Math.max(clampMs(time - this.#startedAt), earlier.at(-1) ?? 0);
    const verdict = judge(this.view, earlier, pad, atMs);
    this.notes.push({ press: pad, at_ms: atMs });
    if (verdict.grade === "miss") {
      for (const note of this.notes) note.held_ms ??= this.#heldMs(note, time);
      this.#sendComplete();
    }
    return verdict;
  }

  /**
   * Ends a pad's note, sends the notes that are complete, and returns how the note was held.
   *
   * @param {number} pad @param {number} time
   */
  release(pad, time) {
    const index = this.notes.findIndex((note) => note.press === pad && note.held_ms === undefined);
    if (index < 0) return null;
    const heldMs = this.#heldMs(this.notes[index], time);
    this.notes[index].held_ms = heldMs;
    this.holds[index] = judgeHold(this.view.beats?.[index].held_ms ?? 0, heldMs);
    this.#sendComplete();
    return this.holds[index];
  }

  /** @param {{at_ms: number}} note @param {number} time */
  #heldMs(note, time) {
    return clampMs(time - this.#startedAt - note.at_ms);
  }

  #sendComplete() {
    while (this.notes[this.#sent]?.held_ms !== undefined) this.send(this.notes[this.#sent++]);
  }
}
