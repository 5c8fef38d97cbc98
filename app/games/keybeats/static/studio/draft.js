/** A piece in the making, and its edits. An edit returns a new draft, or the same if it does nothing. */

import { DRUM_KIT, READY_BEATS, SCALES } from "./choices.js";

/** @import {Track} from "../song/types.js" */
/** @typedef {[tick: number, length: number, pad: number]} GridNote */
/** @typedef {"tune" | "drums"} Layer */

/**
 * @typedef {object} Draft
 * @property {string} id Stays the same through all edits of one piece.
 * @property {string} title
 * @property {number} bpm
 * @property {number} bars Notes after the last bar are kept, but are no part of the song.
 * @property {number} program A General MIDI instrument.
 * @property {string} scale
 * @property {GridNote[]} tune In order. Those of one pad never overlap.
 * @property {GridNote[]} drums
 */

export const PADS = 6;
/** Halves, thirds and quarters of a beat are all whole ticks. */
export const TICKS_PER_BEAT = 12;
export const BEATS_PER_BAR = 4;
export const TICKS_PER_BAR = TICKS_PER_BEAT * BEATS_PER_BAR;
export const MIN_BPM = 60;
export const MAX_BPM = 200;
export const MAX_BARS = 32;
export const MAX_TITLE_LENGTH = 60;
/** Of each layer. Two full layers fit in one request. */
export const MAX_NOTES = 1000;
const SIXTEENTH = TICKS_PER_BEAT / 4;
const VELOCITY = 100;

/** @param {number} value @param {number} min @param {number} max */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @param {string} id @returns {Draft} */
export function blankDraft(id) {
  return { id, title: "", bpm: 100, bars: 4, program: 0, scale: "bright", tune: [], drums: [] };
}

/** @param {Draft} draft */
export const endTick = ({ bars }) => bars * TICKS_PER_BAR;

/** @param {Draft} draft */
export const tickMs = ({ bpm }) => 60_000 / bpm / TICKS_PER_BEAT;

/** Returns the grid's line that is nearest to a time. @param {number} ticks @param {number} cell */
export const snap = (ticks, cell) => Math.floor(ticks / cell + 0.5) * cell;

/** Returns a layer's notes, as far as they lie in the bars. @param {Draft} draft @param {Layer} layer */
export function notesOf(draft, layer) {
  const end = endTick(draft);
  return draft[layer]
    .filter(([tick]) => tick < end)
    .map(([at, length, pad]) => /** @type {GridNote} */ ([at, Math.min(length, end - at), pad]));
}

/** @param {Draft} draft */
export const hasNotes = (draft) =>
  notesOf(draft, "tune").length + notesOf(draft, "drums").length > 0;

/** Returns how long a note may be before it meets the next. @param {Draft} draft @param {Layer} layer @param {GridNote} note */
export function roomFor(draft, layer, [tick, , pad]) {
  const next = draft[layer].find((other) => other[2] === pad && other[0] > tick);
  return Math.min(next?.[0] ?? Infinity, endTick(draft)) - tick;
}

/** @param {Draft} draft @param {Layer} layer @param {GridNote} note @returns {Draft} */
export function removeNote(draft, layer, [tick, , pad]) {
  return { ...draft, [layer]: draft[layer].filter((each) => each[0] !== tick || each[2] !== pad) };
}

/**
 * Adds a note, or sets the length of the one that starts there. A note that is still sounding on
 * its pad ends for it.
 *
 * @param {Draft} draft @param {Layer} layer @param {GridNote} note @returns {Draft}
 */
export function putNote(draft, layer, note) {
  const [tick, length, pad] = note;
  const others = removeNote(draft, layer, note)[layer];
  if (tick < 0 || tick >= endTick(draft) || others.length >= MAX_NOTES) return draft;
  const notes = others.map((other) =>
    other[2] === pad && other[0] < tick
      ? [other[0], Math.min(other[1], tick - other[0]), pad]
      : other,
  );
  const wanted = layer === "drums" ? SIXTEENTH : length;
  notes.push([tick, clamp(wanted, 1, roomFor(draft, layer, note)), pad]);
  return { ...draft, [layer]: notes.sort((a, b) => a[0] - b[0] || a[2] - b[2]) };
}

/** Returns a ready beat, repeated. @param {string} name @param {number} bars */
function repeatBeat(name, bars) {
  /** @type {GridNote[]} */
  const notes = [];
  for (let tick = 0; tick < bars * TICKS_PER_BAR; tick += SIXTEENTH) {
    for (const [pad, row] of READY_BEATS[name].rows.entries()) {
      if (row[(tick % TICKS_PER_BAR) / SIXTEENTH] === "x") notes.push([tick, SIXTEENTH, pad]);
    }
  }
  return notes;
}

/** Replaces the drums with a ready beat. @param {Draft} draft @param {string} name @returns {Draft} */
export const setBeat = (draft, name) => ({ ...draft, drums: repeatBeat(name, draft.bars) });

/** Returns the ready beat that the drums are, if they are one. @param {Draft} draft */
export const beatOf = ({ drums, bars }) =>
  Object.keys(READY_BEATS).find((name) => String(repeatBeat(name, bars)) === String(drums));

/** A ready beat goes on through the new bars. @param {Draft} draft @param {number} bars */
export function setBars(draft, bars) {
  const beat = beatOf(draft);
  const resized = { ...draft, bars: clamp(Math.round(bars) || draft.bars, 1, MAX_BARS) };
  return beat ? setBeat(resized, beat) : resized;
}

/** @param {Draft} draft @param {number} bpm @returns {Draft} */
export function setTempo(draft, bpm) {
  return Number.isNaN(bpm) ? draft : { ...draft, bpm: clamp(Math.round(bpm), MIN_BPM, MAX_BPM) };
}

/** @param {Draft} draft @param {string} text @returns {Draft} */
export function setTitle(draft, text) {
  // The server stores no control character, and no half of a character that was cut in two.
  return { ...draft, title: text.slice(0, MAX_TITLE_LENGTH).replace(/[\p{Cc}\p{Cs}]/gu, " ") };
}

/** Returns the name and the MIDI pitch of each pad. @param {Draft} draft @param {Layer} layer */
export const padsOf = (draft, layer) => (layer === "drums" ? DRUM_KIT : SCALES[draft.scale].pads);

/** @param {Draft} draft @param {Layer} layer @returns {Track} */
export function trackOf(draft, layer) {
  const [pads, isDrums] = [padsOf(draft, layer), layer === "drums"];
  const toMs = (/** @type {number} */ tick) => Math.round(tick * tickMs(draft));
  return {
    name: isDrums ? "Drums" : "Tune",
    program: isDrums ? 0 : draft.program,
    is_drums: isDrums,
    notes: notesOf(draft, layer).map(([tick, length, pad]) => {
      return [toMs(tick), toMs(tick + length) - toMs(tick), pads[pad][1], VELOCITY];
    }),
  };
}

/** Returns the body of `POST /songs`. With no tune, the drums are played. @param {Draft} draft */
export function toSong(draft) {
  const tracks = [trackOf(draft, "tune"), trackOf(draft, "drums")];
  const { title, bpm } = draft;
  return { title, bpm, beats_per_bar: BEATS_PER_BAR, tracks, tune: tracks[0].notes.length ? 0 : 1 };
}
