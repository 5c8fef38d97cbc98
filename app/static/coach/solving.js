/** What can be asked of a game's solver. No DOM. */

/** @import {Move, Play, Solver} from "../shared/types.js" */

/**
 * Returns how to show the best next move, or null if there is none.
 *
 * @param {Solver<any>} solver @param {Play} play
 */
export function findHint(solver, play) {
  const move = solver.hint(play);
  return move && solver.describeHint(move, play.view);
}

/**
 * Follows the hints until the play ends, and yields each move with the play after it.
 *
 * @param {Solver<any>} solver @param {Play} start @returns {Generator<{move: Move, play: Play}>}
 */
export function* followHints(solver, start) {
  let play = start;
  while (play.status === "playing") {
    const move = solver.hint(play);
    const changes = move && solver.predict?.(play, move);
    if (!move || !changes?.view) return;
    play = { ...play, ...changes, turn: play.turn + 1 };
    yield { move, play };
  }
}
