/** The query string of a game's page. */

import { loginUrl, pageData } from "../shared/page.js";

/**
 * @typedef {object} Address
 * @property {string} [play] The id of the play to open.
 * @property {string} [mode]
 * @property {string} [variant]
 * @property {string} [daily] Present to open today's challenge.
 * @property {string} [day] A past day, whose challenge is opened as practice.
 * @property {string} [rival] The id of the play to beat.
 * @property {string} [invite] The token that takes a seat in `play`.
 * @property {string} [wall] The name of the wall to play on.
 * @property {string} [turn] The name of the wall at which it is the player's turn.
 * @property {string} [room] The code of the room to play in.
 * @property {string} [from] The code of the room to go back to, after practice.
 * @property {string} [then] "save" or "load": what the player wanted before logging in.
 */

/** @returns {Address} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.search));

/**
 * Puts a play's id in the address, so that a reload or a log-in returns to it.
 *
 * @param {string | null} play @param {string | null} [variant] The chosen one, before any play.
 */
export function writeAddress(play, variant) {
  const { wall, turn, room, from } = readAddress();
  const kept = Object.entries({
    mode: pageData().pageMode,
    variant,
    play,
    wall,
    turn,
    room,
    from,
  }).filter(([, value]) => value);
  const query = String(new URLSearchParams(/** @type {string[][]} */ (kept)));
  history.replaceState(null, "", location.pathname + (query && `?${query}`));
  document.querySelector("#log-in")?.setAttribute("href", loginUrl());
}
