/** The page's copy of the 4096 rules. */

/** @import {Direction} from "#puzzles/grid.js" */

/**
 * @typedef {object} View4096
 * @property {number[]} cells 0 is empty.
 * @property {number} [moves] Since the first deal, also in practice that went on offline.
 * @property {number[]} draws Each decides one new tile. The server tops them up to 64.
 * @property {string} [upcoming] In practice, the draws after those: four letters of Base64 each.
 */

export const SIZE = 4;
export const WINNING_TILE = 4096;

const ROWS = [0, 4, 8, 12].map((first) => [first, first + 1, first + 2, first + 3]);
const COLUMNS = ROWS[0].map((column) => ROWS.map((row) => row[column]));

/** The cells of each line, from the side that the tiles slide toward. */
export const LINES = {
  up: COLUMNS,
  left: ROWS,
  down: COLUMNS.map((line) => [...line].reverse()),
  right: ROWS.map((line) => [...line].reverse()),
};

/**
 * Slides the tiles, without adding the new one. `sources` has, for each cell, the cells that its
 * tile came from: two for a merge, none if it is empty.
 *
 * @param {number[]} before @param {Direction} direction
 */
export function slide(before, direction) {
  const cells = before.map(() => 0);
  const sources = before.map(() => /** @type {number[]} */ ([]));
  let points = 0;
  for (const line of LINES[direction]) {
    const waiting = line.filter((cell) => before[cell]);
    for (const cell of line) {
      if (!waiting.length) break;
      const merges = before[waiting[0]] === before[waiting[1]];
      sources[cell] = waiting.splice(0, merges ? 2 : 1);
      cells[cell] = before[sources[cell][0]] * sources[cell].length;
      if (merges) points += cells[cell];
    }
  }
  return { cells, sources, points, moved: cells.some((tile, cell) => tile !== before[cell]) };
}

/**
 * Predicts a slide. It also refuses one when the draws have run out, until the server sends more.
 *
 * @type {import("#shared/types.js").Predict<View4096>}
 */
export function predict({ status, mode, score, view }, move) {
  if (status !== "playing" || !view.draws.length) return null;
  const { cells, points, moved } = slide(view.cells, /** @type {Direction} */ (move.slide));
  if (!moved) return null;
  const [draw, ...draws] = view.draws;
  const free = [...cells.keys()].filter((cell) => !cells[cell]);
  cells[free[Math.floor(draw / 10) % free.length]] = draw % 10 ? 2 : 4;
  if (view.upcoming) draws.push(unpackDraw(view.upcoming.slice(0, 4)));
  const after = statusOf(cells, mode);
  const upcoming = after === "playing" ? view.upcoming?.slice(4) : undefined;
  return {
    view: {
      cells,
      draws,
      ...(view.moves !== undefined && { moves: view.moves + 1 }),
      ...(upcoming !== undefined && { upcoming }),
    },
    score: score + points,
    status: after,
  };
}

/** @param {string} letters */
const unpackDraw = (letters) =>
  [...atob(letters)].reduce((draw, byte) => draw * 256 + byte.charCodeAt(0), 0);

/** @param {number[]} cells @param {string} mode */
function statusOf(cells, mode) {
  if (cells.includes(WINNING_TILE)) return "won";
  if (cells.includes(0)) return "playing";
  const canMerge = slide(cells, "left").moved || slide(cells, "up").moved;
  return canMerge && mode === "classic" ? "playing" : "lost";
}
