/** Turns the push of a whole row or column into the single slides that it counts as. */

import { neighbour } from "#puzzles/grid.js";

/**
 * Returns the cells to slide, in order, so that the tile in `cell` goes one step. There are none
 * unless the gap lies that way.
 *
 * @param {{cells: number[], size: number}} view @param {number} cell
 * @param {import("#puzzles/grid.js").Direction} direction
 */
export function slidesOfPush({ cells, size }, cell, direction) {
  const slides = [];
  for (let at = /** @type {number | null} */ (cell); at !== null; ) {
    if (!cells[at]) return slides;
    slides.unshift(at);
    at = neighbour(at, direction, size);
  }
  return [];
}
