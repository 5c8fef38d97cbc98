/** Finds the loops on a board. */

import { DIRECTIONS } from "#puzzles/grid.js";
import { connectedCell } from "./predict.js";

/**
 * Returns, for each cell, the sides by which a loop runs through it.
 *
 * @param {import("./predict.js").PipesView} view
 */
export function loopSides(view) {
  const joints = view.cells.map((_, cell) =>
    DIRECTIONS.map((side) => connectedCell(view, cell, side)),
  );

  /** Tells whether two joined pipes are also joined another way. @param {number} from @param {number} to */
  function hasWayRound(from, to) {
    const reached = new Set([from]);
    for (const cell of reached) {
      for (const other of joints[cell]) {
        if (other !== null && !(cell === from && other === to)) reached.add(other);
      }
    }
    return reached.has(to);
  }

  return joints.map((others, cell) =>
    DIRECTIONS.filter((_, side) => others[side] !== null && hasWayRound(cell, others[side])),
  );
}
