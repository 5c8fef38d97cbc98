/** Undo, by button and by key, for the puzzles that have it. */

import { find } from "../shared/dom.js";
import { toast } from "../shared/messages.js";
import { watchUndoKeys } from "./keys.js";

/** @param {import("../frame/game.js").Game<any>} game */
export function setUpUndo(game) {
  function undo() {
    if (game.play?.status === "playing" && !game.move({ undo: true })) toast("Nothing to undo.");
  }
  find("#undo").onclick = undo;
  watchUndoKeys(undo);
}
