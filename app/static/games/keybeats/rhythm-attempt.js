/**
 * One try at a rhythm. A note is graded as its key goes down, but is a move only once its length
 * is known. Moves leave in the order in which their notes began.
 */

import { judge } from "./predict.js";

/** @import {KeyBeatsView} from "./predict.js" */

const LONGEST_MS = 600_000;

/** @param {number} ms */
const whole = (ms) => Math.max(0, Math.min(LONGEST_MS, Math.round(ms)));

export class RhythmAttempt {
  /** @type {{press: number, at_ms: number, held_ms?: number}[]} */
  notes = [];
  #sent = 0;
  #startedAt = 0;

  /** @param {KeyBeatsView} view @param {(move: import("../../shared/types.js").Move) => void} send */
  constructor(view, send) {
    this.view = view;
    this.send = send;
  }

  get isFull() {
    return this.notes.length === this.view.level;
  }

  /** @param {number} pad @param {number} time */
  down(pad, time) {
    if (!this.notes.length) this.#startedAt = time;
    const earlier = this.notes.map((note) => note.at_ms);
    // A key's and a finger's events can arrive out of order.
    const atMs = Math.max(whole(time - this.#startedAt), earlier.at(-1) ?? 0);
    const verdict = judge(this.view, earlier, pad, atMs);
    this.notes.push({ press: pad, at_ms: atMs });
    if (verdict.grade === "miss") for (const note of this.notes) this.up(note.press, time);
    return verdict;
  }

  /** @param {number} pad @param {number} time */
  up(pad, time) {
    for (const note of this.notes) {
      if (note.press === pad) note.held_ms ??= whole(time - this.#startedAt - note.at_ms);
    }
    while (this.notes[this.#sent]?.held_ms !== undefined) this.send(this.notes[this.#sent++]);
  }
}
