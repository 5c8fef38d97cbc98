/**
 * A picture that is painted in runs of pixels.
 *
 * This folder is the page's copy of `hardware_bridge/drawing`, whose files give the reasons.
 * `tests/bridge/test_preview.py` holds the two to the same bytes.
 */

/** @typedef {number[]} Colour Red, green and blue. */
/** @typedef {[y: number, start: number, stop: number][]} Runs */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** Divides and rounds down. @param {number} value @param {number} by */
export const div = (value, by) => Math.floor(value / by);

/** @param {string} text As `#rrggbb`. @returns {Colour} */
export const parseColour = (text) =>
  [1, 3, 5].map((at) => Number.parseInt(text.slice(at, at + 2), 16));

export class Canvas {
  #width;

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.pixels = new Uint8Array(3 * width * height);
    /** Nothing is painted outside this. @type {Box} */
    this.clip = { left: 0, top: 0, width, height };
    this.#width = width;
  }

  /** @param {Runs} runs @param {number} left @param {number} top @param {Colour} colour */
  paint(runs, left, top, colour) {
    const { clip } = this;
    for (const [row, start, stop] of runs) {
      const [y, end] = [top + row, Math.min(left + stop, clip.left + clip.width)];
      if (y < clip.top || y >= clip.top + clip.height) continue;
      for (let x = Math.max(left + start, clip.left); x < end; x++) {
        this.pixels.set(colour, 3 * (y * this.#width + x));
      }
    }
  }
}

/**
 * Returns the runs of the pixels for whose column and row `isInside` holds.
 *
 * @param {(x: number, y: number) => boolean} isInside @param {number} width @param {number} height
 */
export function runsWhere(isInside, width, height) {
  /** @type {Runs} */
  const runs = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const start = x;
      while (x < width && isInside(x, y)) x++;
      if (x > start) runs.push([y, start, x]);
    }
  }
  return runs;
}
