/** Draws KeyBeats in a replay. */

import { createInstrument, stats } from "./instrument.js";
import { judge } from "./predict.js";

/** @import {KeyBeatsView} from "./predict.js" */

/** @param {HTMLElement} root @returns {import("../../shared/types.js").Board<KeyBeatsView>} */
export function createBoard(root) {
  const instrument = createInstrument(root);
  /** @type {import("../../shared/types.js").Play<KeyBeatsView> | undefined} */
  let before;
  return {
    stats,
    show(play, move) {
      instrument.reset();
      instrument.showNotes(play.view);
      instrument.showGrade(null);
      if (before && typeof move?.press === "number") {
        instrument.press(move.press);
        instrument.release(move.press, Number(move.held_ms ?? 240));
        const earlier = before.view.played_ms;
        if (earlier)
          instrument.showGrade(judge(before.view, earlier, move.press, Number(move.at_ms)));
        if (play.view.lives < before.view.lives) instrument.signalMistake();
        if (play.score > before.score) instrument.signalSuccess();
      }
      before = play;
    },
  };
}
