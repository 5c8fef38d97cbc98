/** KeyBeats in a replay. */

import { createDeck, stats } from "./deck.js";
import { judge } from "./predict.js";

/** @import {KeyBeatsView} from "./predict.js" */

/** @param {HTMLElement} root @returns {import("../../shared/types.js").Board<KeyBeatsView>} */
export function createBoard(root) {
  const deck = createDeck(root);
  /** @type {import("../../shared/types.js").Play<KeyBeatsView> | undefined} */
  let before;
  return {
    stats,
    show(play, move) {
      deck.hush();
      deck.showNotes(play.view);
      deck.showGrade(null);
      if (before && typeof move?.press === "number") {
        deck.down(move.press);
        deck.up(move.press, Number(move.held_ms ?? 240));
        const earlier = before.view.played_ms;
        if (earlier) deck.showGrade(judge(before.view, earlier, move.press, Number(move.at_ms)));
        if (play.view.lives < before.view.lives) deck.groan();
        if (play.score > before.score) deck.cheer();
      }
      before = play;
    },
  };
}
