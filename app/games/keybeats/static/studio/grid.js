/** Draws one layer of the draft on a grid, with the cursor and the playhead. */

import { createElement, find, findAll, setText } from "#shared/dom.js";
import { clamp, endTick, notesOf, PADS, padsOf, TICKS_PER_BAR } from "./draft.js";

/** @import {Draft, GridNote, Layer} from "./draft.js" */
/** @typedef {{tick: number, pad: number}} Place `pad` is `RULER` in the row of bar numbers. */

export const RULER = PADS;

/** Returns the notes as they are drawn: a drum fills its cell. @param {Draft} draft @param {Layer} layer @param {number} cell */
function shownNotes(draft, layer, cell) {
  const notes = notesOf(draft, layer);
  if (layer === "tune") return notes;
  const next = Array(PADS).fill(endTick(draft));
  for (const note of notes.reverse()) {
    const [tick, , pad] = note;
    note[1] = Math.min(cell - (tick % cell), next[pad] - tick);
    next[pad] = tick;
  }
  return notes;
}

/** @param {HTMLElement} element @param {Record<string, number>} values */
function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

export class Grid {
  /** @type {GridNote[]} */
  #notes = [];
  /** By the note, as text. @type {Map<string, HTMLElement>} */
  #elements = new Map();
  ticks = TICKS_PER_BAR;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.scroller = find(".roll-view", root);
    this.sheet = find(".sheet", root);
    this.ruler = find(".ruler", root);
    this.rows = find(".rows", root);
    this.playhead = find(".playhead", root);
  }

  /** @param {Draft} draft @param {Layer} layer @param {number} cell @param {number} startBar */
  draw(draft, layer, cell, startBar) {
    this.ticks = endTick(draft);
    this.root.dataset.layer = layer;
    setVariables(this.sheet, { ticks: this.ticks, cell });
    const pads = padsOf(draft, layer);
    for (const [pad, label] of findAll(".row-names span", this.root).entries()) {
      setText(label, pads[pad][0]);
    }
    const bars = Array.from({ length: draft.bars }, (_, bar) =>
      createElement("span", bar === startBar ? { class: "start" } : {}, String(bar + 1)),
    );
    this.ruler.replaceChildren(...bars);
    this.#drawNotes(shownNotes(draft, layer, cell));
  }

  /** Redraws only what has changed, or a long piece would stall a recording. @param {GridNote[]} notes */
  #drawNotes(notes) {
    const old = this.#elements;
    this.#notes = notes;
    this.#elements = new Map();
    for (const note of notes) {
      const [key, [tick, length, pad]] = [String(note), note];
      let element = old.get(key);
      if (!element) {
        element = this.rows.appendChild(createElement("i", { "data-pad": String(pad) }));
        setVariables(element, { tick, length, pad });
      }
      old.delete(key);
      this.#elements.set(key, element);
    }
    for (const element of old.values()) element.remove();
  }

  /** Returns the note at a place, or else one that starts in its cell. @param {Place} place @param {number} cell */
  noteAt({ tick, pad }, cell) {
    const row = this.#notes.filter((note) => note[2] === pad);
    return (
      row.find(([start, length]) => start <= tick && tick < start + length) ??
      row.find(([start]) => Math.floor(start / cell) === Math.floor(tick / cell))
    );
  }

  /** Shows a note at another length, while it is dragged. @param {GridNote} note @param {number} length */
  stretch(note, length) {
    const element = this.#elements.get(String(note));
    if (element) setVariables(element, { length });
  }

  /** @param {MouseEvent} event @returns {Place} */
  placeOf({ clientX, clientY }) {
    const { left, bottom, width, height } = this.rows.getBoundingClientRect();
    return {
      tick: clamp(Math.floor(((clientX - left) / width) * this.ticks), 0, this.ticks - 1),
      pad: clamp(Math.floor(((bottom - clientY) / height) * PADS), 0, RULER),
    };
  }

  /** @param {Place} place */
  showCursor({ tick, pad }) {
    setVariables(find(".cursor", this.root), { tick, pad });
  }

  /** @param {number | null} tick Null hides it. */
  showPlayhead(tick) {
    this.playhead.hidden = tick === null;
    if (tick === null) return;
    setVariables(this.playhead, { tick });
    this.reveal(tick, 1);
  }

  /** Turns the page if a stretch of time is out of view. @param {number} tick @param {number} length */
  reveal(tick, length) {
    const { scrollLeft, clientWidth } = this.scroller;
    const perTick = this.sheet.offsetWidth / this.ticks;
    const [left, right] = [tick * perTick, (tick + length) * perTick];
    if (left < scrollLeft - 1 || right > scrollLeft + clientWidth + 1) {
      this.scroller.scrollLeft = left - clientWidth / 8;
    }
  }
}
