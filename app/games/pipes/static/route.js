/**
 * Finds the route from the start to the end that takes the fewest turns.
 *
 * The cheapest walk to the end may cross itself, and so need one pipe in two positions. Its cost
 * is only a lower bound, which prunes a search of the paths that use each cell once.
 */

import { DIRECTIONS, neighbour } from "#puzzles/grid.js";
import { rotated } from "./predict.js";

/** @typedef {import("./predict.js").PipesView & {end: number}} RouteView */

// A side is the number of its bit in a pipe.
const SIDES = [0, 1, 2, 3];
const facing = (/** @type {number} */ side) => (side + 2) % 4;
const onlySide = (/** @type {number} */ pipe) => Math.log2(pipe);

/**
 * Returns the fewest turns that open a pipe on two sides, or Infinity.
 *
 * @param {number} pipe @param {number} entry @param {number} exit
 */
function turnsToJoin(pipe, entry, exit) {
  const wanted = (1 << entry) | (1 << exit);
  const turns = SIDES.findIndex((quarters) => (rotated(pipe, quarters) & wanted) === wanted);
  return entry === exit || turns < 0 ? Infinity : turns;
}

/**
 * Returns the cost of the cheapest walk to the end, at `4 * cell + side` for water that enters there.
 *
 * @param {RouteView} view
 */
function lowerBounds({ cells, size, start, end }) {
  const bounds = Array(4 * cells.length).fill(Infinity);
  const improved = [4 * end + onlySide(cells[end])];
  bounds[improved[0]] = 0;
  for (const reached of improved) {
    const cell = neighbour(reached >> 2, DIRECTIONS[reached % 4], size);
    if (cell === null || cell === start || cell === end) continue;
    for (const entry of SIDES) {
      const cost = bounds[reached] + turnsToJoin(cells[cell], entry, facing(reached % 4));
      if (cost >= bounds[4 * cell + entry]) continue;
      bounds[4 * cell + entry] = cost;
      improved.push(4 * cell + entry);
    }
  }
  return bounds;
}

/** Returns the cell of each turn of a shortest solution, in the water's order. @param {RouteView} view */
export function solveRoute(view) {
  const { cells, size, start, end } = view;
  const bounds = lowerBounds(view);
  const used = new Set([start]);

  /** @param {number} from @param {number} side @param {number} budget @returns {number[] | null} */
  function flow(from, side, budget) {
    const [cell, entry] = [neighbour(from, DIRECTIONS[side], size), facing(side)];
    if (cell === null || used.has(cell) || bounds[4 * cell + entry] > budget) return null;
    if (cell === end) return [];
    used.add(cell);
    for (const exit of SIDES) {
      const turns = turnsToJoin(cells[cell], entry, exit);
      const rest = turns <= budget && flow(cell, exit, budget - turns);
      if (rest) return [...Array(turns).fill(cell), ...rest];
    }
    used.delete(cell);
    return null;
  }

  for (let budget = 0; budget <= 3 * cells.length; budget++) {
    const turns = flow(start, onlySide(cells[start]), budget);
    if (turns) return turns;
  }
  return [];
}
