/**
 * Collects one attempt at a rhythm. A note is graded as its key goes down, but becomes a move only
 * once its length is known. Moves are sent in the order in which their notes began.
 */

import { judge } from "./predict.js";

/** @import {KeyBeatsView} from "./predict.js" */

export const MAX_TIME_MS = 600_000;

/** Rounds a time into the range that the server accepts. @param {number} ms */
const clampMs = (ms) => Math.max(0, Math.min(MAX_TIME_MS, Math.round(ms)));

export class RhythmAttempt {
  /** @type {{press: number, at_ms: number, held_ms?: number}[]} */
  notes = [];
  #sent = 0;
  #startedAt = 0;

  /**
   * @param {KeyBeatsView} view @param {(move: import("../../shared/types.js").Move) => void} send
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
    if (verdict.grade === "miss") for (const note of this.notes) this.release(note.press, time);
    return verdict;
  }

  /**
   * Ends a pad's note, and sends the notes that are complete.
   *
   * @param {number} pad @param {number} time
   */
  release(pad, time) {
    for (const note of this.notes) {
      if (note.press === pad) note.held_ms ??= clampMs(time - this.#startedAt - note.at_ms);
    }
    while (this.notes[this.#sent]?.held_ms !== undefined) this.send(this.notes[this.#sent++]);
  }
}
