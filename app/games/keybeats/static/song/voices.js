/** The sound of any note of a song: a voice for each family of General MIDI instruments. */

import { fmNote, KITS } from "../kits.js";

/** @import {Sound} from "#shared/audio.js" */
/** @import {Track} from "./types.js" */

/** @typedef {[ratio: number, brightness: number, decay: number, sustain: number]} Voice */

/** @type {Voice} */ const PIANO = [1, 1.5, 0.45, 0.12];
/** @type {Voice} */ const BELLS = [4, 1.1, 0.35, 0.08];
/** @type {Voice} */ const ORGAN = [2, 1.6, 0.2, 0.7];
/** @type {Voice} */ const PLUCKED = [3, 1.3, 0.28, 0.06];
/** @type {Voice} */ const BASS = [1, 3.2, 0.3, 0.4];
/** @type {Voice} */ const BOWED = [1, 2.2, 0.3, 0.6];
/** @type {Voice} */ const BRASS = [1, 4.5, 0.2, 0.65];
/** @type {Voice} */ const REED = [2, 3, 0.2, 0.65];
/** @type {Voice} */ const FLUTE = [1, 0.8, 0.2, 0.7];
/** @type {Voice} */ const SQUARE = [2, 5, 0.15, 0.55];

/** General MIDI's sixteen families of eight programs each, from pianos to sound effects. */
const FAMILIES = [
  ...[PIANO, BELLS, ORGAN, PLUCKED, BASS, BOWED, BOWED, BRASS],
  ...[REED, FLUTE, SQUARE, FLUTE, BELLS, PLUCKED, BELLS, PLUCKED],
];
/** The harpsichord, plucked strings and the harp, which are unlike their families. */
const PLUCKED_PROGRAMS = [6, 45, 46];
const FULL_LEVEL = 0.34;
const HI_HATS = [42, 44];
/** The General MIDI drums that each sound of the kit stands for. The shaker takes the rest. */
const DRUMS = [
  [35, 36],
  [41, 43, 45, 47, 48, 50, 60, 61, 62, 63, 64, 65, 66],
  [37, 53, 56, 67, 68, 75, 76, 77],
  [38, 39, 40],
  [],
  [...HI_HATS, 46, 49, 51, 52, 55, 57, 59],
];
const SHAKER = 4;

/** Returns a note's share of the loudest note's amplitude. @param {number} velocity */
export const loudness = (velocity) => (velocity / 127) ** 1.6;

/**
 * Returns the sound of one note.
 *
 * @param {Pick<Track, "program" | "is_drums">} track @param {number} pitch
 * @param {number} gain From 0 to 1. @returns {Sound}
 */
export function noteSound({ program, is_drums }, pitch, gain) {
  if (is_drums) return drumSound(pitch, gain);
  const voice = PLUCKED_PROGRAMS.includes(program) ? PLUCKED : FAMILIES[program >> 3];
  const [ratio, brightness, decay, sustain] = voice;
  const hertz = 440 * 2 ** ((pitch - 69) / 12);
  // High notes get fewer overtones, or they would be shrill.
  const softened = brightness * Math.min(1, 600 / hertz);
  return fmNote(hertz, ratio, softened, FULL_LEVEL * gain, decay, sustain);
}

/** @param {number} pitch @param {number} gain @returns {Sound} */
function drumSound(pitch, gain) {
  const found = DRUMS.findIndex((pitches) => pitches.includes(pitch));
  const { sound } = KITS.drums[found < 0 ? SHAKER : found];
  const isHiHat = HI_HATS.includes(pitch);
  return (context, output, when) => {
    const level = new GainNode(context, { gain: gain * (isHiHat ? 0.3 : 0.55) });
    level.connect(output);
    // A drum rings for as long as it does, however long its note is.
    sound(context, level, when, isHiHat ? 0.02 : 0.25);
  };
}
