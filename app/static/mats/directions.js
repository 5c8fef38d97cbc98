/** The four arrows of a dance mat. */

/** @typedef {"up" | "left" | "down" | "right"} Direction */

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "left", "down", "right"];
