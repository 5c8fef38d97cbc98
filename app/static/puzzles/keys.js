/** The direction keys that the puzzles share. */

import { hasModifier, isForBoard } from "../shared/keyboard.js";

/** @import {Direction} from "./grid.js" */

/**
 * By position, so that WASD is the same four keys on any layout.
 *
 * @type {Record<string, Direction>}
 */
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
 * Reports arrows and WASD, wherever the focus is, and keeps them from scrolling the page.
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
