/** Draws Simon in a replay. */

import { createToy, stats } from "./toy.js";

/** @import {SimonView} from "./predict.js" */

/** @param {HTMLElement} root @returns {import("#shared/types.js").Board<SimonView>} */
export function createBoard(root) {
  const toy = createToy(root);
  let mistakes = 0;
  return {
    stats,
    show({ view, mode, status }, move) {
      toy.reset();
      toy.display(view.sequence.length, mode);
      if (typeof move?.press === "number") {
        toy.press(move.press);
        toy.release(move.press, 240);
      }
      if (move && view.mistakes > mistakes) toy.signalMistake();
      if (move && status === "won") toy.signalWin();
      mistakes = view.mistakes;
    },
  };
}
