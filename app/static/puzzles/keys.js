/** The keys that the puzzles share. */

import { hasModifier, isForBoard } from "../shared/keyboard.js";

/** @import {Direction} from "./grid.js" */

/** By position, so that WASD is the same four keys on any layout. @type {Record<string, Direction>} */
const DIRECTION_KEYS = {
  ArrowUp: "up",
  ArrowLeft: "left",
  ArrowDown: "down",
  ArrowRight: "right",
  KeyW: "up",
  KeyA: "left",
  KeyS: "down",
  KeyD: "right",
};

/**
 * Arrows and WASD, wherever the focus is. They do not scroll the page.
 *
 * @param {(direction: Direction, event: KeyboardEvent) => void} onDirection
 */
export function watchDirectionKeys(onDirection) {
  addEventListener("keydown", (event) => {
    // `key` comes first, for the arrows of a number pad.
    const direction = DIRECTION_KEYS[event.key] ?? DIRECTION_KEYS[event.code];
    if (!direction || hasModifier(event) || !isForBoard(event)) return;
    event.preventDefault();
    onDirection(direction, event);
  });
}

/** U, and the system's own Ctrl+Z or Command+Z. @param {() => void} onUndo */
export function watchUndoKeys(onUndo) {
  addEventListener("keydown", (event) => {
    const wanted = hasModifier(event) ? "z" : "u";
    if (event.key.toLowerCase() !== wanted || event.shiftKey || event.altKey) return;
    if (!isForBoard(event)) return;
    event.preventDefault();
    onUndo();
  });
}
