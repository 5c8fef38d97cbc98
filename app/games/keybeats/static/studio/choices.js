/** The instruments, scales, drums and ready beats that the studio offers. */

/** @typedef {[name: string, pitch: number][]} PadSet */

/** Each has a voice of its own in `song/voices.js`. The numbers are General MIDI's. */
export const INSTRUMENTS = {
  Piano: 0,
  Bells: 11,
  Organ: 19,
  Guitar: 24,
  Strings: 48,
  Trumpet: 56,
  Clarinet: 71,
  Flute: 73,
  Synth: 80,
};

const MIDDLE_C = 60;
/** Letters would be confused with those of the pads' keys. */
const NOTE_NAMES = "Do,Re♭,Re,Mi♭,Mi,Fa,Sol♭,Sol,La♭,La,Ti♭,Ti,High Do".split(",");

/** @param {string} label @param {number[]} semitones */
function scale(label, semitones) {
  const pads = /** @type {PadSet} */ (semitones.map((step) => [NOTE_NAMES[step], MIDDLE_C + step]));
  return { label, pads };
}

/** @type {Record<string, {label: string, pads: PadSet}>} */
export const SCALES = {
  bright: scale("Bright", [0, 2, 4, 7, 9, 12]),
  dark: scale("Dark", [0, 3, 5, 7, 10, 12]),
  major: scale("Major", [0, 2, 4, 5, 7, 9]),
  minor: scale("Minor", [0, 2, 3, 5, 7, 8]),
  blues: scale("Blues", [0, 3, 5, 6, 7, 10]),
};

/** In the order of the playground's drums. @type {PadSet} */
export const DRUM_KIT = [
  ["Kick", 36],
  ["Tom", 45],
  ["Cowbell", 56],
  ["Snare", 38],
  ["Shaker", 70],
  ["Hi-hat", 42],
];

/** A row is one drum's bar, in sixteenths. @type {Record<string, {label: string, rows: string[]}>} */
export const READY_BEATS = {
  rock: {
    label: "Rock",
    rows: ["x.......x.x.....", "", "", "....x.......x...", "", "x.x.x.x.x.x.x.x."],
  },
  dance: {
    label: "Dance",
    rows: ["x...x...x...x...", "", "", "....x.......x...", "", "..x...x...x...x."],
  },
  latin: {
    label: "Latin",
    rows: ["x.....x.x.....x.", "............x.x.", "x..x..x...x.x...", "", "x.x.x.x.x.x.x.x.", ""],
  },
};
