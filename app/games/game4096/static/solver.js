/**
 * Chooses a slide in 4096. It tries every line of play over the next few known tiles, and aims for
 * a chain of falling tiles from the corner that the player is using.
 */

import { DIRECTIONS } from "#puzzles/grid.js";
import { t } from "#shared/i18n.js";
import { LINES, WINNING_TILE } from "./predict.js";

/** @import {Solver} from "#shared/types.js" */
/** @import {View4096} from "./predict.js" */

export { predict } from "./predict.js";

const DEPTH = 6;
/** How much each place of the chain counts, against the one before it. */
const FALL = 0.55;
const WON = 1e9;
const LOST = -1e9;

/** Each direction's 16 cells, line by line. */
const ORDERS = DIRECTIONS.map((direction) => LINES[direction].flat());

/** The worth of each cell, for the eight chains that wind across the board from a corner. */
const CHAINS = Object.values(LINES)
  .flatMap((lines) => [lines, [...lines].reverse()])
  .map((lines) => lines.flatMap((line, index) => (index % 2 ? [...line].reverse() : line)))
  .map((chain) => Float64Array.from(chain, (_, cell) => FALL ** chain.indexOf(cell)));

/** @param {Uint16Array} board @param {Float64Array} chain */
function worthOf(board, chain) {
  let worth = 0;
  for (let cell = 0; cell < 16; cell++) worth += board[cell] * chain[cell];
  return worth;
}

/**
 * Slides `before` into `after`, and returns how many cells are free, or 0 if nothing moved. It does
 * what `predict.js` does without making any object, since a hint takes thousands.
 *
 * @param {Uint16Array} before @param {Uint16Array} after @param {number[]} order
 */
function slideInto(before, after, order) {
  let free = 0;
  let hasMoved = false;
  for (let first = 0; first < 16; first += 4) {
    let next = first;
    let open = 0;
    for (let at = first; at < first + 4; at++) {
      const tile = before[order[at]];
      if (!tile) continue;
      const merges = tile === open;
      if (merges || at !== next) hasMoved = true;
      if (merges) after[order[next - 1]] = 2 * tile;
      else after[order[next++]] = tile;
      open = merges ? 0 : tile;
    }
    for (; next < first + 4; next++, free++) after[order[next]] = 0;
  }
  return hasMoved ? free : 0;
}

/** Adds a draw's tile. @param {Uint16Array} board @param {number} free @param {number} draw */
function addTile(board, free, draw) {
  let skipped = Math.floor(draw / 10) % free;
  let cell = 0;
  while (board[cell] || skipped--) cell++;
  board[cell] = draw % 10 ? 2 : 4;
}

/**
 * Returns the best next move, or null if there is none or no draw is known.
 *
 * @param {{mode: string, view: View4096}} play
 */
export function hint({ mode, view: { cells, draws } }) {
  const depth = Math.min(DEPTH, draws.length);
  const boards = Array.from({ length: depth + 1 }, () => Uint16Array.from(cells));
  const [chain] = [...CHAINS].sort((a, b) => worthOf(boards[0], b) - worthOf(boards[0], a));

  /**
   * Returns the worth of the best line that begins with a slide, or -Infinity if nothing slides.
   *
   * @param {number} turn @param {number[]} order @returns {number}
   */
  function search(turn, order) {
    const board = boards[turn + 1];
    const free = slideInto(boards[turn], board, order);
    if (!free) return -Infinity;
    if (board.includes(WINNING_TILE)) return WON - turn;
    if (free === 1 && mode !== "classic") return LOST + turn;
    addTile(board, free, draws[turn]);
    if (turn + 1 === depth) return worthOf(board, chain);
    let best = LOST + turn;
    for (const next of ORDERS) best = Math.max(best, search(turn + 1, next));
    // Of two lines that end alike, the one that keeps its chain meanwhile is easier to learn from.
    return Math.abs(best) < WON / 2 ? best + worthOf(board, chain) / 100 : best;
  }

  if (!depth) return null;
  const worths = ORDERS.map((order) => search(0, order));
  const best = Math.max(...worths);
  return best === -Infinity ? null : { slide: DIRECTIONS[worths.indexOf(best)] };
}

/** @type {Solver<View4096>["describeHint"]} */
export function describeHint({ slide }) {
  const way = /** @type {import("#puzzles/grid.js").Direction} */ (slide);
  const texts = {
    up: t("Hint: slide up."),
    right: t("Hint: slide right."),
    down: t("Hint: slide down."),
    left: t("Hint: slide left."),
  };
  return { way, text: texts[way] };
}
