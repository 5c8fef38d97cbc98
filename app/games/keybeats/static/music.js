/**
 * Sets a sequence to music: its steps fall into bars, with accents, a bass and chords. Each pad
 * keeps its own sound, and nothing starts between two steps, so the steps stay easy to count.
 */

import { evenNotes } from "#memory/playback.js";
import { fmNote, layered } from "./kits.js";
import { BEAT_MS, GAP_MS, NOTE_MS } from "./predict.js";

/** @import {Note} from "#memory/playback.js" */
/** @import {Sound} from "#shared/audio.js" */
/** @import {KeyBeatsView} from "./predict.js" */
/** @typedef {Note & {beat: number, chord: number[]}} Step `beat` counts from 0 in each bar. */

export const BEATS_PER_BAR = 4;
/** How long the accompaniment of a step rings. */
export const BACKING_SECONDS = 1.5;

/** The pitch of each pad, in semitones above a C. */
export const PAD_PITCHES = [0, 4, 9, 2, 7, 0];
/**
 * C, A minor, F, D minor and a suspended G, in the order in which they lead to each other. Each is
 * a root, a fifth and a third note, in semitones above the C that lies an octave below the pads.
 */
const CHORDS = [
  [0, 7, 4],
  [-3, 4, 0],
  [5, 0, 9],
  [2, 9, 5],
  [-5, 2, 9],
];
const LOW_C_HZ = 130.81;
const ACCENTS = [1, 0.72, 0.86, 0.72];

/** @param {number} semitones */
const hertz = (semitones) => LOW_C_HZ * 2 ** (semitones / 12);

/** @param {number[]} chord @param {number} pad */
const hasPad = (chord, pad) => chord.some((pitch) => (pitch + 12) % 12 === PAD_PITCHES[pad]);

/**
 * Returns a level's steps. Each bar moves on to the next chord that has its first note. No step
 * depends on a later one, so each level is the same tune with one note more.
 *
 * @param {Pick<KeyBeatsView, "sequence" | "beats">} view @returns {Step[]}
 */
export function arrange({ sequence, beats }) {
  const notes =
    beats?.map((beat, index) => ({ ...beat, pad: sequence[index] })) ??
    evenNotes(sequence, NOTE_MS, GAP_MS);
  let chord = -1;
  return notes.map((note, index) => {
    const beat = (beats ? Math.round(note.at_ms / BEAT_MS) : index) % BEATS_PER_BAR;
    if (beat === 0) {
      do chord = (chord + 1) % CHORDS.length;
      while (!hasPad(CHORDS[chord], note.pad));
    }
    return { ...note, beat, chord: CHORDS[chord] };
  });
}

/**
 * Returns what goes under a step: the chord on a bar's first beat, and its fifth on the third.
 *
 * @param {Pick<Step, "beat" | "chord">} step @returns {Sound}
 */
export function backingOf({ beat, chord }) {
  const [root, fifth] = chord;
  /** @param {number} pitch */
  const bass = (pitch) => fmNote(hertz(pitch - 12), 1, 2.2, 0.16, 0.3, 0);
  if (beat === 2) return bass(fifth);
  if (beat !== 0) return layered();
  return layered(bass(root), ...chord.map((pitch) => fmNote(hertz(pitch), 1, 1.3, 0.07, 0.6, 0)));
}

/**
 * Returns a step's whole sound: its pad's, accented by its place in the bar, over its backing.
 *
 * @param {Step} step @param {Sound} padSound @returns {Sound}
 */
export function stepSound(step, padSound) {
  return (context, output, when, seconds) => {
    const accent = new GainNode(context, { gain: ACCENTS[step.beat] });
    accent.connect(output);
    padSound(context, accent, when, seconds);
    backingOf(step)(context, output, when, BACKING_SECONDS);
  };
}
