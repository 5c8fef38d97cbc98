/** The four arrows of a dance mat. */

import { tc } from "../shared/i18n.js";

/** @typedef {"up" | "left" | "down" | "right"} Direction */

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "left", "down", "right"];

/** @type {Record<string, string>} */
export const DIRECTION_NAMES = {
  up: tc("arrow", "up"),
  left: tc("arrow", "left"),
  down: tc("arrow", "down"),
  right: tc("arrow", "right"),
};
