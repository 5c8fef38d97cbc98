/**
 * The messages of a Launchpad X or Launchpad Mini MK3, as in Novation's programmer's reference
 * manuals. In Programmer mode a key's note and its light are both 10 × row + column, from 11 at
 * the bottom left. The six pads are blocks of keys, and the top row is the ▶ button:
 *
 *     ▶ ▶ ▶ ▶ ▶ ▶ ▶ ▶
 *     0 0 . 1 1 . 2 2     rows 7 to 5
 *     . . . . . . . .
 *     3 3 . 4 4 . 5 5     rows 3 to 1
 */

/** @typedef {{title: string, id: number}} Model `id` is its byte in the SysEx header. */
/** @typedef {{lit: boolean[], phase?: string, signal?: string}} Lights */

const MODELS = [
  { title: "Launchpad X", id: 0x0c, name: /Launchpad X|\bLPX\b/i },
  { title: "Launchpad Mini MK3", id: 0x0d, name: /Launchpad Mini MK3|LPMiniMK3/i },
];
/**
 * Programmer mode uses the second of a Launchpad's two ports. Windows calls it "MIDIIN2 (LPX MIDI)",
 * and the first just "LPX MIDI". Linux calls it "Launchpad X MIDI 2", or cuts the name that it has
 * on macOS, "Launchpad Mini MK3 LPMiniMK3 MIDI Out", short after "MI".
 */
const SECOND_PORT = /^MIDI(IN|OUT)\d|MIDI 2\b|^Launchpad.* LP\w+ MI/i;
const SET_MODE = 0x0e;
const SET_LIGHTS = 0x03;
const RGB = 3;

/** Red, green and blue run to 127. */
const PAD_COLOURS = [
  [127, 0, 4],
  [127, 40, 0],
  [127, 115, 0],
  [0, 127, 20],
  [0, 70, 127],
  [70, 10, 127],
];
const RESTING_BRIGHTNESS = 0.1;
const DARK = [0, 0, 0];
const AMBER = [127, 64, 0];
/** The top row, by the instrument's signal or else its phase. @type {Record<string, number[]>} */
const TOP_ROW_COLOURS = {
  right: [0, 127, 0],
  wrong: [127, 0, 0],
  ready: AMBER,
  paused: AMBER,
  ended: AMBER,
  listening: [30, 30, 30],
};

const GRID = Array.from({ length: 64 }, (_, key) => 11 + 10 * Math.floor(key / 8) + (key % 8));

/**
 * Returns the Launchpad that a port belongs to.
 *
 * @param {Pick<MIDIPort, "name">} port @returns {Model | undefined}
 */
export const modelOf = (port) => MODELS.find(({ name }) => name.test(port.name ?? ""));

/** Tells whether a port is a Launchpad's for Programmer mode. @param {MIDIPort} port */
export const isProgrammerPort = (port) =>
  Boolean(modelOf(port)) && SECOND_PORT.test(port.name ?? "");

/** @param {number} note */
export const isStartKey = (note) => note >= 81 && note <= 88;

/** Returns the pad that a key belongs to, or -1. @param {number} note */
export function padAt(note) {
  const [row, column] = [Math.floor(note / 10), note % 10];
  if (!GRID.includes(note) || row % 4 === 0 || column % 3 === 0) return -1;
  return (row > 4 ? 0 : 3) + Math.floor(column / 3);
}

/** @param {Model} model @param {number[]} bytes */
const sysEx = (model, bytes) => [0xf0, 0x00, 0x20, 0x29, 0x02, model.id, ...bytes, 0xf7];

/** Returns the switch to Programmer mode, or back to Live. @param {Model} model @param {boolean} isOn */
export const programmerMode = (model, isOn) => sysEx(model, [SET_MODE, Number(isOn)]);

/** Returns the message that sets all 64 lights. @param {Model} model @param {Lights} lights */
export function lightsMessage(model, { lit, phase = "", signal }) {
  /** @param {number} note */
  function colourAt(note) {
    if (isStartKey(note)) return TOP_ROW_COLOURS[signal ?? phase] ?? DARK;
    const pad = padAt(note);
    if (pad < 0) return DARK;
    return PAD_COLOURS[pad].map((level) => Math.round(level * (lit[pad] ? 1 : RESTING_BRIGHTNESS)));
  }
  return sysEx(model, [SET_LIGHTS, ...GRID.flatMap((note) => [RGB, note, ...colourAt(note)])]);
}
