/**
 * The shapes of the rooms' API. No page loads this file.
 *
 * @typedef {object} Standing
 * @property {number} id
 * @property {number} rank
 * @property {string} nickname
 * @property {number} score
 * @property {number} round_score
 * @property {string | null} tie_break
 * @property {number} attempts
 * @property {number | null} solved
 */

/**
 * @typedef {object} RoomHead
 * @property {string} code
 * @property {string} game
 * @property {number} seconds
 * @property {number} extra_seconds
 * @property {number} round
 * @property {"waiting" | "running" | "ended"} status
 * @property {boolean} is_final
 * @property {boolean} locked
 * @property {number} members
 * @property {string | null} winning_play
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 */

/** @typedef {RoomHead & {standings: Standing[]}} Room */
/** @typedef {RoomHead & {podium: Standing[], me: Standing | null}} Membership */
