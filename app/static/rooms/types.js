/**
 * The shapes of the rooms' API. No page loads this file.
 *
 * @typedef {object} Standing
 * @property {number} id
 * @property {number} rank
 * @property {string} nickname
 * @property {number} score
 * @property {number} round_score
 * @property {number | null} round_rank
 * @property {number | null} round_points
 * @property {string | null} round_tie_break
 * @property {number | null} previous_rank
 * @property {number | null} team
 * @property {boolean} is_present
 * @property {string | null} tie_break
 * @property {[string, number | string][]} [tie_facts]
 * @property {number} attempts
 * @property {number | null} solved
 */

/** @typedef {{id: number, name: string, colour: string, shape: string, rank: number, score: number}} Team */
/** @typedef {{game: string, mode: string, variant: string | null, seconds: number}} Plan */

/**
 * @typedef {object} RoomHead
 * @property {string} code
 * @property {string} title
 * @property {"score" | "points"} scoring
 * @property {boolean} keep
 * @property {boolean} show_everybody
 * @property {boolean} warm_up
 * @property {boolean} paused
 * @property {Plan[]} lineup
 * @property {Team[]} teams
 * @property {number} expires_ms
 * @property {number} given_back_ms
 * @property {number} round_seconds
 * @property {number} extra_seconds
 * @property {number} round
 * @property {"waiting" | "running" | "ended"} status
 * @property {boolean} is_final
 * @property {boolean} locked
 * @property {number} members
 * @property {string | null} winning_play
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 * @property {Match[][]} [bracket] Only a knockout has it.
 * @property {number} [now_ms]
 */

/**
 * @typedef {object} Match
 * @property {number} id
 * @property {(number | null)[]} players
 * @property {(string | null)[]} names
 * @property {number | null} winner
 * @property {"played" | "lot" | "awarded" | "left" | "absent" | "bye" | null} ending
 * @property {boolean} open
 * @property {boolean[]} came
 * @property {number | null} forfeit_ms
 * @property {string | null} play
 * @property {number} attempt
 * @property {number} draws
 */

/** @typedef {RoomHead & Plan & {standings: Standing[]}} Room */
/** @typedef {RoomHead & Plan & {podium: Standing[], me: Standing | null}} Membership */
