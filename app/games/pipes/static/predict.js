/** The page's copy of the Pipelines rules. */

import { DIRECTIONS, neighbour, OPPOSITE } from "#puzzles/grid.js";
import { scoreAgainstPar } from "#puzzles/par.js";

/** @import {Direction} from "#puzzles/grid.js" */

/**
 * @typedef {object} PipesView
 * @property {number} size
 * @property {number[]} cells Openings as bits: north 1, east 2, south 4, west 8.
 * @property {number} start
 * @property {number} [end] A net has none.
 * @property {number} moves
 * @property {number} par
 * @property {number[]} trail The cells whose turns can be undone, oldest first.
 */

export const MAX_UNDOS = 3;

/**
 * Returns a pipe after quarter turns.
 *
 * @param {number} pipe @param {number} quarters Clockwise, from 0 to 3.
 */
export const rotated = (pipe, quarters) => ((pipe << quarters) | (pipe >> (4 - quarters))) & 0b1111;

/** Returns the sides on which a pipe is open. @param {number} pipe */
export const openings = (pipe) => DIRECTIONS.filter((_, bit) => pipe & (1 << bit));

/** Tells whether every pipe must get water. @param {PipesView} view */
export const isNet = ({ end }) => end === undefined;

/** Tells whether a pipe cannot turn. @param {PipesView} view @param {number} cell */
export const isFixed = (view, cell) => !isNet(view) && (cell === view.start || cell === view.end);

/**
 * Returns the cell whose pipe joins this cell's on that side, or null.
 *
 * @param {PipesView} view @param {number} cell @param {Direction} side
 */
export function connectedCell({ cells, size }, cell, side) {
  const other = neighbour(cell, side, size);
  if (other === null || !openings(cells[cell]).includes(side)) return null;
  return openings(cells[other]).includes(OPPOSITE[side]) ? other : null;
}

/**
 * Returns the cells that water reaches, nearest first, each with the cell that feeds it and the
 * side that the water comes in by. The start has neither.
 *
 * @param {PipesView} view
 */
export function wetCells(view) {
  /** @type {Map<number, {from: number, entry: Direction} | null>} */
  const wet = new Map([[view.start, null]]);
  for (const cell of wet.keys()) {
    for (const side of DIRECTIONS) {
      const other = connectedCell(view, cell, side);
      if (other !== null && !wet.has(other)) wet.set(other, { from: cell, entry: OPPOSITE[side] });
    }
  }
  return wet;
}

/** @type {import("#shared/types.js").Predict<PipesView>} */
export function predict({ status, view }, move) {
  if (status !== "playing") return null;
  return move.undo ? undo(view) : rotate(view, Number(move.rotate));
}

/** @param {PipesView} before @param {number} cell @returns {ReturnType<typeof predict>} */
function rotate(before, cell) {
  if (!(cell in before.cells) || isFixed(before, cell)) return null;
  const view = {
    ...before,
    cells: withRotation(before.cells, cell, 1),
    moves: before.moves + 1,
    trail: [...before.trail, cell].slice(-MAX_UNDOS),
  };
  if (!isSolved(view)) return { view };
  return { view, status: "won", score: scoreAgainstPar(view) };
}

/** @param {PipesView} view */
function isSolved(view) {
  const { cells, end } = view;
  if (end !== undefined) return wetCells(view).has(end);
  // Joining n pipes takes n - 1 joints. Any further opening is an open end, or in a loop.
  const hasNoSpare = cells.flatMap(openings).length === 2 * (cells.length - 1);
  return hasNoSpare && wetCells(view).size === cells.length;
}

/** @param {PipesView} before */
function undo(before) {
  const cell = before.trail.at(-1);
  if (cell === undefined) return null;
  const cells = withRotation(before.cells, cell, 3);
  return { view: { ...before, cells, moves: before.moves - 1, trail: before.trail.slice(0, -1) } };
}

/** @param {number[]} cells @param {number} cell @param {number} quarters */
const withRotation = (cells, cell, quarters) =>
  cells.map((pipe, at) => (at === cell ? rotated(pipe, quarters) : pipe));
