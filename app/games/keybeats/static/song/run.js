/** A song under way: counts in, plays the accompaniment, takes presses, and draws each frame. */

import { playSound } from "#shared/audio.js";
import { SongClock } from "./clock.js";
import {
  EARLIEST_MS,
  endOf,
  firstFrom,
  gradeOf,
  isDropped,
  isHeld,
  nearestNote,
  UNPLAYED,
  WINDOWS_MS,
} from "./judge.js";
import { accompaniment, hitSound } from "./mix.js";
import { click, Scheduler } from "./scheduler.js";

/** @import {Move} from "#shared/types.js" */
/** @import {Music, SongView} from "./types.js" */

/**
 * @typedef {object} RunOptions
 * @property {import("./highway.js").Highway} highway
 * @property {Music} music
 * @property {() => SongView} view The run as it stands.
 * @property {(move: Move) => unknown} move
 * @property {() => void} onEnd
 * @property {(passed: number) => void} [onMiss] Gets how many notes have gone by.
 * @property {number} delayMs
 * @property {number} fromMs Earlier notes are over.
 * @property {number} [toMs]
 * @property {number} [rate]
 * @property {number} [combo] In place of the one that the earlier notes make.
 * @property {number[]} [errorsMs] Gets how far each hit lay from its note.
 */

const COUNT_IN_BEATS = 4;
const MIN_COUNT_IN_BEAT_MS = 400;
const MAX_COUNT_IN_BEAT_MS = 750;
const BEFORE_COUNT_IN_MS = 350;
const AFTER_END_MS = 400;
/** An accompaniment that goes on after the last note is heard for this long at most. */
const MAX_CODA_MS = 4000;
const TICK_MS = 40;
const MIN_COMBO_SHOWN = 5;
/** With more lag, a hit's own sound would be off the beat, so the tune is scheduled ahead. */
const MAX_LIVE_LAG_MS = 90;

export class Run {
  #options;
  #clock;
  #backing;
  /** Plays the tune on a device with much lag. @type {Scheduler | null} */
  #tune = null;
  /** The held notes, by pad. @type {Map<number, {index: number, atMs: number, stop: () => void}>} */
  #held = new Map();
  /** The first note that may still be missed. */
  #nextDue;
  #lastNote;
  /** When the last note ends. */
  #lastMs;
  #endMs;
  #beatMs;
  #combo;
  #timer;
  #frame = 0;

  /** @param {RunOptions} options */
  constructor(options) {
    const { music, fromMs, toMs = Infinity, rate = 1 } = options;
    const { notes, marks } = options.view();
    this.#options = options;
    this.#beatMs = countInBeat(music, fromMs, rate);
    const startMs = fromMs - COUNT_IN_BEATS * this.#beatMs;
    /** @param {{atMs: number}} sound */
    const isWithin = ({ atMs }) => atMs >= fromMs && atMs < toMs;
    const backing = accompaniment(music, notes).filter(isWithin);
    const clicks = Array.from({ length: COUNT_IN_BEATS }, (_, beat) =>
      click(startMs + beat * this.#beatMs, !beat),
    );
    const leadMs = BEFORE_COUNT_IN_MS + Math.max(0, options.delayMs);
    this.#clock = new SongClock(startMs - leadMs * rate, rate, options.delayMs);
    this.#backing = new Scheduler(this.#clock, [...clicks, ...backing]);
    if (this.#clock.lagMs > MAX_LIVE_LAG_MS) {
      const tune = notes.map(({ at_ms, length_ms, pitch }) => ({
        atMs: at_ms,
        lengthMs: length_ms,
        sound: hitSound(music, pitch),
      }));
      this.#tune = new Scheduler(this.#clock, tune.filter(isWithin));
    }
    this.#nextDue = firstFrom(notes, fromMs);
    this.#lastNote = firstFrom(notes, toMs);
    const lastMs = Math.max(fromMs, this.#lastNote ? endOf(notes[this.#lastNote - 1]) : 0);
    const codaMs = Math.min(backing.at(-1)?.atMs ?? 0, lastMs + MAX_CODA_MS);
    this.#lastMs = lastMs;
    this.#endMs = Math.max(lastMs, codaMs) + AFTER_END_MS;
    this.#combo =
      options.combo ?? marks.slice(0, this.#nextDue).split(UNPLAYED).at(-1)?.length ?? 0;
    // Sound goes on by a timer, so that a slow frame does not starve it.
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.#draw();
  }

  /** Where to go on after a pause: just before the notes that can still be hit. */
  get resumeMs() {
    return Math.max(this.#clock.at() - WINDOWS_MS.O, this.#options.fromMs);
  }

  /** Whether only the accompaniment is left. */
  get isOver() {
    return this.#nextDue >= this.#lastNote && this.#clock.at() >= this.#lastMs;
  }

  /** Returns the one of some pads whose next note is nearest. @param {number[]} pads */
  likeliest(pads) {
    const [view, atMs] = [this.#options.view(), this.#clock.at()];
    /** @param {number} pad */
    const distance = (pad) =>
      Math.abs((view.notes[nearestNote(view, pad, atMs)]?.at_ms ?? 1e9) - atMs);
    return pads.reduce((best, pad) => (distance(pad) < distance(best) ? pad : best));
  }

  /** @param {number} pad @param {number} pageMs */
  press(pad, pageMs) {
    const { highway, music, fromMs, errorsMs } = this.#options;
    const [view, atMs] = [this.#options.view(), Math.round(this.#clock.at(pageMs))];
    const index = nearestNote(view, pad, atMs);
    if (index < 0) {
      // Tapping along with the count-in, or after the last note, costs nothing.
      const isOver = this.#nextDue >= this.#lastNote;
      if (atMs < Math.max(fromMs, view.pressed_ms[pad], EARLIEST_MS) || isOver) return;
      highway.showVerdict("stray", pad);
      return void this.#options.move({ press: pad, at_ms: atMs, held_ms: 0 });
    }
    const note = view.notes[index];
    // The count-in after a pause is no second chance at the notes before it.
    if (note.at_ms < fromMs) return;
    const seconds = note.length_ms / this.#clock.rate / 1000;
    const stop = this.#tune ? () => {} : playSound(hitSound(music, note.pitch), seconds);
    if (this.#tune) this.#tune.isSilent = false;
    this.#combo += 1;
    errorsMs?.push(atMs - note.at_ms);
    highway.showVerdict(gradeOf(atMs - note.at_ms), pad, atMs - note.at_ms);
    if (isHeld(note)) this.#held.set(pad, { index, atMs, stop });
    else this.#options.move({ press: pad, at_ms: atMs, held_ms: 0 });
  }

  /** @param {number} pad @param {number} pageMs */
  release(pad, pageMs) {
    this.#letGo(pad, this.#clock.at(pageMs));
  }

  /** Ends the run where it is. A note that is being held counts as held to its end. */
  stop() {
    this.#halt();
    this.#backing.silence();
    this.#tune?.silence();
    for (const [pad, { index, stop }] of this.#held) {
      stop();
      this.#letGo(pad, endOf(this.#options.view().notes[index]));
    }
  }

  #halt() {
    clearInterval(this.#timer);
    cancelAnimationFrame(this.#frame);
    this.#options.highway.showCount("");
  }

  /** @param {number} pad @param {number} releasedMs */
  #letGo(pad, releasedMs) {
    const held = this.#held.get(pad);
    if (!held) return;
    this.#held.delete(pad);
    const held_ms = Math.max(0, Math.round(releasedMs) - held.atMs);
    if (isDropped(this.#options.view().notes[held.index], held.atMs + held_ms)) {
      held.stop();
      this.#options.highway.showVerdict("dropped", pad);
    }
    this.#options.move({ press: pad, at_ms: held.atMs, held_ms });
  }

  #tick() {
    this.#clock.follow();
    this.#backing.advance();
    this.#tune?.advance();
    const atMs = this.#clock.at();
    for (const [pad, { index }] of this.#held) {
      if (atMs >= endOf(this.#options.view().notes[index])) this.#letGo(pad, atMs);
    }
    this.#noteMisses(atMs);
    if (atMs < this.#endMs) return;
    this.#halt();
    this.#options.onEnd();
  }

  /** @param {number} atMs */
  #noteMisses(atMs) {
    const { notes, marks } = this.#options.view();
    for (; this.#nextDue < this.#lastNote; this.#nextDue++) {
      const { at_ms, pad } = notes[this.#nextDue];
      if (at_ms + WINDOWS_MS.O >= atMs) return;
      if (marks[this.#nextDue] !== UNPLAYED || this.#held.get(pad)?.index === this.#nextDue)
        continue;
      this.#combo = 0;
      this.#options.onMiss?.(this.#nextDue + 1);
      this.#options.highway.showVerdict("miss", pad);
      if (this.#tune) this.#tune.isSilent = true;
      this.#tune?.silence();
    }
  }

  #draw() {
    const { highway, music, fromMs, view } = this.#options;
    const { notes, marks } = view();
    this.#clock.follow();
    const [atMs, holding] = [this.#clock.at(), [...this.#held.values()].map(({ index }) => index)];
    highway.draw({ notes, marks, atMs, holding, music, fromMs, rate: this.#clock.rate });
    const beatsLeft = Math.min(Math.ceil((fromMs - atMs) / this.#beatMs), COUNT_IN_BEATS);
    const combo = this.#combo >= MIN_COMBO_SHOWN ? String(this.#combo) : "";
    highway.showCount(beatsLeft > 0 ? String(beatsLeft) : combo);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }
}

/**
 * Returns the song's beat at a moment, doubled or halved until it is easy to count.
 *
 * @param {Music} music @param {number} atMs @param {number} rate
 */
function countInBeat({ beats_ms }, atMs, rate) {
  const next = Math.max(
    1,
    beats_ms.findIndex((beat) => beat > atMs),
  );
  let beatMs = Math.max(1, beats_ms[next] - beats_ms[next - 1] || MIN_COUNT_IN_BEAT_MS);
  while (beatMs / rate > MAX_COUNT_IN_BEAT_MS) beatMs /= 2;
  while (beatMs / rate < MIN_COUNT_IN_BEAT_MS * 0.8) beatMs *= 2;
  return beatMs;
}
