/** Draws KeyBeats in a replay. */

import { createInstrument, stats } from "./instrument.js";
import { judge } from "./predict.js";
import { judgeHold } from "./rhythm-attempt.js";

/** @import {KeyBeatsView} from "./predict.js" */

/** @param {HTMLElement} root @returns {import("#shared/types.js").Board<KeyBeatsView>} */
export function createBoard(root) {
  const instrument = createInstrument(root);
  /** @type {import("#shared/types.js").Play<KeyBeatsView> | undefined} */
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
        const { played_ms: earlier, beats, position } = before.view;
        if (earlier && beats) {
          instrument.showHold(judgeHold(beats[position].held_ms, Number(move.held_ms)));
          instrument.showGrade(judge(before.view, earlier, move.press, Number(move.at_ms)));
        }
        if (play.view.lives < before.view.lives) instrument.signalMistake();
        if (play.score > before.score) instrument.signalSuccess();
      }
      before = play;
    },
  };
}
