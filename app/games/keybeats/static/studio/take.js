/** One recording: turns timed presses into notes on the grid. */

import { putNote, snap, tickMs } from "./draft.js";

/** @import {Draft, Layer} from "./draft.js" */

export class Take {
  /** The pads that are down. @type {Map<number, {tick: number, atMs: number}>} */
  #held = new Map();

  /** @param {Layer} layer @param {number} cell The grid, in ticks. @param {number} fromTick */
  constructor(layer, cell, fromTick) {
    this.layer = layer;
    this.cell = cell;
    this.fromTick = fromTick;
  }

  get heldPads() {
    return [...this.#held.keys()];
  }

  /**
   * Adds the note at once, so that it is kept even if its release never comes.
   *
   * @param {Draft} draft @param {number} pad @param {number} atMs From the song's start.
   */
  press(draft, pad, atMs) {
    const tick = snap(atMs / tickMs(draft), this.cell);
    if (tick < this.fromTick) return draft;
    this.#held.set(pad, { tick, atMs });
    return putNote(draft, this.layer, [tick, this.cell, pad]);
  }

  /** @param {Draft} draft @param {number} pad @param {number} atMs */
  release(draft, pad, atMs) {
    const down = this.#held.get(pad);
    this.#held.delete(pad);
    if (!down) return draft;
    const length = snap((atMs - down.atMs) / tickMs(draft), this.cell);
    return putNote(draft, this.layer, [down.tick, Math.max(length, this.cell), pad]);
  }
}
