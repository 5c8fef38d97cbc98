/** The games that have a solver, and what can be asked of one. No DOM. */

import { predict as predict4096 } from "../games/4096/predict.js";
import { predict as predictPipes } from "../games/pipes/predict.js";
import { predict as predictTiles } from "../games/tiles/predict.js";
import { hint4096 } from "./solvers/4096.js";
import { hintPipes } from "./solvers/pipes.js";
import { hintTiles } from "./solvers/tiles.js";

/** @import {Move, Play, Predict} from "../shared/types.js" */

/** @type {Record<string, {hint: (play: Play) => Move | null, predict: Predict<any>}>} */
const SOLVERS = {
  tiles: { hint: hintTiles, predict: predictTiles },
  pipes: { hint: hintPipes, predict: predictPipes },
  4096: { hint: hint4096, predict: predict4096 },
};

/** Returns the best next move, or null if there is none. @param {Play} play */
export const findHint = (play) => SOLVERS[play.game].hint(play);

/**
 * Follows the hints until the play ends, and yields each move with the play after it.
 *
 * @param {Play} start
 */
export function* followHints(start) {
  let play = start;
  while (play.status === "playing") {
    const move = findHint(play);
    const changes = move && SOLVERS[play.game].predict(play, move);
    if (!changes) return;
    play = { ...play, ...changes, turn: play.turn + 1 };
    yield { move, play };
  }
}
