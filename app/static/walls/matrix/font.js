/** A pixel font, five pixels high: digits, capitals and a few signs. Subscript digits have four. */

import { div, runsWhere } from "./canvas.js";

export const HEIGHT = 5;
/** Each sign's rows, from the top. @type {Record<string, string>} */
const GLYPHS = {
  0: "### #.# #.# #.# ###",
  1: ".# ## .# .# .#",
  2: "### ..# ### #.. ###",
  3: "### ..# .## ..# ###",
  4: "#.# #.# ### ..# ..#",
  5: "### #.. ### ..# ###",
  6: "### #.. ### #.# ###",
  7: "### ..# ..# .#. .#.",
  8: "### #.# ### #.# ###",
  9: "### #.# ### ..# ###",
  "₀": "### #.# #.# ###",
  "₁": ".#. ##. .#. ###",
  "₂": "##. ..# .#. ###",
  "₃": "### .## ..# ###",
  "₄": "#.# #.# ### ..#",
  "₅": "### ##. ..# ##.",
  "₆": "#.. ### #.# ###",
  "₇": "### ..# .#. .#.",
  "₈": ".## ### #.# ###",
  "₉": "### #.# ### ..#",
  A: ".#. #.# ### #.# #.#",
  B: "##. #.# ##. #.# ##.",
  C: ".## #.. #.. #.. .##",
  D: "##. #.# #.# #.# ##.",
  E: "### #.. ##. #.. ###",
  F: "### #.. ##. #.. #..",
  G: ".### #... #.## #..# .##.",
  H: "#.# #.# ### #.# #.#",
  I: "### .#. .#. .#. ###",
  J: "..# ..# ..# #.# .#.",
  K: "#.# #.# ##. #.# #.#",
  L: "#.. #.. #.. #.. ###",
  M: "#...# ##.## #.#.# #...# #...#",
  N: "#..# ##.# #.## #..# #..#",
  O: ".##. #..# #..# #..# .##.",
  P: "##. #.# ##. #.. #..",
  Q: ".##. #..# #..# #.#. .#.#",
  R: "##. #.# ##. #.# #.#",
  S: ".## #.. .#. ..# ##.",
  T: "### .#. .#. .#. .#.",
  U: "#..# #..# #..# #..# .##.",
  V: "#.# #.# #.# #.# .#.",
  W: "#...# #...# #.#.# ##.## #...#",
  X: "#.# #.# .#. #.# #.#",
  Y: "#.# #.# .#. .#. .#.",
  Z: "### ..# .#. #.. ###",
  " ": ". . . . .",
  "-": ".. .. ## .. ..",
  _: "... ... ... ... ###",
  ".": ". . . . #",
  "'": "# # . . .",
  "!": "# # # . #",
  "?": "##. ..# .#. ... .#.",
  "+": "... .#. ### .#. ...",
  "×": "... #.# .#. #.# ...",
  "♛": "#.#.# ##### ##### ..... #####",
};

/** @param {number} scale */
const gap = (scale) => div(scale + 1, 2);

/** @param {string} text */
export const canWrite = (text) => Boolean(text) && [...text].every((sign) => sign in GLYPHS);

/** @param {string} text @param {number} scale */
export const textWidth = (text, scale) =>
  [...text].reduce((sum, sign) => sum + GLYPHS[sign].indexOf(" ") * scale + gap(scale), 0) -
  gap(scale);

/** @param {string} text @param {number} scale */
export const textHeight = (text, scale) =>
  Math.max(...[...text].map((sign) => GLYPHS[sign].split(" ").length)) * scale;

/**
 * Returns the largest scale at which a text fits, or 0 if none does or it lacks a sign.
 *
 * @param {string} text @param {number} width @param {number} height
 */
export function largestScale(text, width, height) {
  let scale = canWrite(text) ? Math.max(div(height, textHeight(text, 1)), 0) : 0;
  while (scale && textWidth(text, scale) > width) scale--;
  return scale;
}

/** @param {string} text @param {number} scale */
export function textRuns(text, scale) {
  /** @type {import("./canvas.js").Runs} */
  const runs = [];
  let left = 0;
  for (const sign of text) {
    const [rows, width] = [GLYPHS[sign].split(" "), textWidth(sign, scale)];
    const own = runsWhere(
      (x, y) => rows[div(y, scale)][div(x, scale)] === "#",
      width,
      rows.length * scale,
    );
    for (const [y, start, stop] of own) runs.push([y, left + start, left + stop]);
    left += width + gap(scale);
  }
  return runs;
}
