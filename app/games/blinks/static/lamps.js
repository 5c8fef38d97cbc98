/**
 * The layout of the 24 lamps. A mask is a 24-bit number, with the top left lamp in the highest bit.
 */

/** @typedef {import("#mats/directions.js").Direction} Direction */
/** @typedef {import("#walls/wall-stream.js").Frame} Frame */
/** @typedef {"going" | "right" | "wrong" | "late" | "out"} Try */

/**
 * @typedef {object} BlinksView Pairs are in seat order, and times count from the deal.
 * @property {"playing" | "waiting" | "over"} phase
 * @property {Direction[]} sequence
 * @property {number[]} lives
 * @property {number} attempt
 * @property {number | null} winner
 * @property {"lives" | "idle" | "left" | null} ending
 * @property {("person" | "house" | "free")[]} occupants
 * @property {number[]} positions
 * @property {Try[]} tries
 * @property {Try[] | null} last_tries
 * @property {number[]} completed
 * @property {number} now_ms
 * @property {number} shows_at_ms
 * @property {number} opens_at_ms
 * @property {(number | null)[]} limits_at_ms
 * @property {number | null} house_offer_at_ms
 * @property {number | null} rematch_at_ms
 * @property {Frame[]} frames
 */

/**
 * @typedef {Pick<BlinksView, "phase" | "lives" | "winner" | "ending" | "occupants" | "positions" |
 *   "tries" | "last_tries" | "completed" | "shows_at_ms" | "opens_at_ms"> & {length: number}} WallView
 *   What anybody may see of a wall's match.
 */

export const ALL_LAMPS = 0xffffff;
export const LIFE_LAMPS = 0x181818;
export const LAMP_ON_MS = 340;

const ARROW_MASKS = { up: 0x400000, left: 0x008000, right: 0x002000, down: 0x000040 };

/**
 * Returns the mask of the lamp for a seat's arrow.
 *
 * @param {number} seat @param {Direction} direction
 */
export const arrowMask = (seat, direction) => ARROW_MASKS[direction] >> (seat === 2 ? 5 : 0);

/** Returns the mask of a frame's lit lamps. @param {Frame} frame */
export const maskOf = ({ rows }) => (rows[0] << 16) | (rows[1] << 8) | rows[2];
