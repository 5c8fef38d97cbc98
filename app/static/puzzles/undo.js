/** Undo, by button and by key, for the puzzles that have it. */

import { find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { hasModifier, isForBoard, shortcutOf } from "../shared/keyboard.js";
import { toast } from "../shared/messages.js";

/** Reports U, Ctrl+Z and Command+Z. @param {() => void} onUndo */
export function watchUndoKeys(onUndo) {
  addEventListener("keydown", (event) => {
    const wanted = hasModifier(event) ? "z" : "u";
    if (shortcutOf(event) !== wanted || event.shiftKey || event.altKey) return;
    if (!isForBoard(event)) return;
    event.preventDefault();
    onUndo();
  });
}

/**
 * Connects the Undo button and keys to a game.
 *
 * @param {import("../frame/game.js").Game<any>} game
 * @returns {(makeMoves: () => void) => void} Runs a gesture, whose moves one undo takes back.
 */
export function setUpUndo(game) {
  /** How many moves each gesture made, by the place where it ended. @type {Map<string, number>} */
  const gestures = new Map();
  const place = () => `${game.play?.id} ${game.play?.view.moves}`;

  function undo() {
    if (game.play?.status !== "playing") return;
    let left = gestures.get(place()) ?? 1;
    gestures.delete(place());
    if (!game.move({ undo: true })) return toast(t("Nothing to undo."));
    while (--left && game.move({ undo: true }));
  }
  find("#undo").onclick = undo;
  watchUndoKeys(undo);
  return (makeMoves) => {
    const before = game.play?.view.moves;
    makeMoves();
    const count = game.play?.view.moves - before;
    if (count > 1) gestures.set(place(), count);
  };
}
