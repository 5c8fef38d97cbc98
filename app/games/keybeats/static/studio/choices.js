/** The instruments, scales, drums and ready beats that the studio offers. */

import { tc } from "#shared/i18n.js";

/** @typedef {[name: string, pitch: number][]} PadSet */

/**
 * Each has a voice of its own in `song/voices.js`. The numbers are General MIDI's.
 *
 * @type {[name: string, program: number][]}
 */
export const INSTRUMENTS = [
  [tc("instrument", "Piano"), 0],
  [tc("instrument", "Bells"), 11],
  [tc("instrument", "Organ"), 19],
  [tc("instrument", "Guitar"), 24],
  [tc("instrument", "Strings"), 48],
  [tc("instrument", "Trumpet"), 56],
  [tc("instrument", "Clarinet"), 71],
  [tc("instrument", "Flute"), 73],
  [tc("instrument", "Synth"), 80],
];

const MIDDLE_C = 60;
/** Letters would be confused with those of the pads' keys. */
const NOTE_NAMES = [
  tc("note", "Do"),
  tc("note", "Re♭"),
  tc("note", "Re"),
  tc("note", "Mi♭"),
  tc("note", "Mi"),
  tc("note", "Fa"),
  tc("note", "Sol♭"),
  tc("note", "Sol"),
  tc("note", "La♭"),
  tc("note", "La"),
  tc("note", "Ti♭"),
  tc("note", "Ti"),
  tc("note", "High Do"),
];

/** @param {string} label @param {number[]} semitones */
function scale(label, semitones) {
  const pads = /** @type {PadSet} */ (semitones.map((step) => [NOTE_NAMES[step], MIDDLE_C + step]));
  return { label, pads };
}

/** @type {Record<string, {label: string, pads: PadSet}>} */
export const SCALES = {
  bright: scale(tc("musical scale", "Bright"), [0, 2, 4, 7, 9, 12]),
  dark: scale(tc("musical scale", "Dark"), [0, 3, 5, 7, 10, 12]),
  major: scale(tc("musical scale", "Major"), [0, 2, 4, 5, 7, 9]),
  minor: scale(tc("musical scale", "Minor"), [0, 2, 3, 5, 7, 8]),
  blues: scale(tc("musical scale", "Blues"), [0, 3, 5, 6, 7, 10]),
};

/** In the order of the playground's drums. @type {PadSet} */
export const DRUM_KIT = [
  [tc("instrument", "Kick"), 36],
  [tc("instrument", "Tom"), 45],
  [tc("instrument", "Cowbell"), 56],
  [tc("instrument", "Snare"), 38],
  [tc("instrument", "Shaker"), 70],
  [tc("instrument", "Hi-hat"), 42],
];

/** A row is one drum's bar, in sixteenths. @type {Record<string, {label: string, rows: string[]}>} */
export const READY_BEATS = {
  rock: {
    label: tc("style of music", "Rock"),
    rows: ["x.......x.x.....", "", "", "....x.......x...", "", "x.x.x.x.x.x.x.x."],
  },
  dance: {
    label: tc("style of music", "Dance"),
    rows: ["x...x...x...x...", "", "", "....x.......x...", "", "..x...x...x...x."],
  },
  latin: {
    label: tc("style of music", "Latin"),
    rows: ["x.....x.x.....x.", "............x.x.", "x..x..x...x.x...", "", "x.x.x.x.x.x.x.x.", ""],
  },
};
