/** Undo, by button and by key, for the puzzles that have it. */

import { find } from "../shared/dom.js";
import { hasModifier, isForBoard } from "../shared/keyboard.js";
import { toast } from "../shared/messages.js";

/** Reports U, Ctrl+Z and Command+Z. @param {() => void} onUndo */
export function watchUndoKeys(onUndo) {
  addEventListener("keydown", (event) => {
    const wanted = hasModifier(event) ? "z" : "u";
    if (event.key.toLowerCase() !== wanted || event.shiftKey || event.altKey) return;
    if (!isForBoard(event)) return;
    event.preventDefault();
    onUndo();
  });
}

/**
 * Connects the Undo button and keys to a game.
 *
 * @param {import("../frame/game.js").Game<any>} game
 */
export function setUpUndo(game) {
  function undo() {
    if (game.play?.status === "playing" && !game.move({ undo: true })) toast("Nothing to undo.");
  }
  find("#undo").onclick = undo;
  watchUndoKeys(undo);
}
