/** The page's copy of the Sliding Tiles rules. */

import { DIRECTIONS, neighbour } from "#puzzles/grid.js";
import { scoreAgainstPar } from "#puzzles/par.js";

/**
 * @typedef {object} TilesView
 * @property {number} size
 * @property {number[]} cells 0 is the blank, and tile `n` belongs in cell `n - 1`.
 * @property {number} moves
 * @property {number} par
 * @property {string} trail A letter for each move that can be undone: the cell the blank left.
 * @property {number | null} undos_kept Null keeps them all.
 */

export const LETTERS = "abcdefghijklmnopqrstuvwxy";

/** @type {import("#shared/types.js").Predict<TilesView>} */
export function predict({ status, view }, move) {
  if (status !== "playing") return null;
  return move.undo ? undo(view) : slide(view, Number(move.slide));
}

/** @param {TilesView} before @param {number} cell @returns {ReturnType<typeof predict>} */
function slide(before, cell) {
  const blank = before.cells.indexOf(0);
  if (!DIRECTIONS.some((way) => neighbour(blank, way, before.size) === cell)) return null;
  const trail = before.trail + LETTERS[blank];
  const view = {
    ...before,
    cells: withBlankAt(before.cells, cell),
    moves: before.moves + 1,
    trail: before.undos_kept ? trail.slice(-before.undos_kept) : trail,
  };
  const solved = view.cells.every((tile, at) => tile === (at + 1) % view.cells.length);
  return solved ? { view, status: "won", score: scoreAgainstPar(view) } : { view };
}

/** @param {TilesView} before */
function undo(before) {
  if (!before.trail) return null;
  const cells = withBlankAt(before.cells, LETTERS.indexOf(before.trail.slice(-1)));
  return { view: { ...before, cells, moves: before.moves - 1, trail: before.trail.slice(0, -1) } };
}

/** @param {number[]} cells @param {number} cell */
const withBlankAt = (cells, cell) =>
  cells.map((tile, at) => (at === cell ? 0 : tile || cells[cell]));
