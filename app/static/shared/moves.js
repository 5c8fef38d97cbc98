/** The request that stores moves, and what its refusals mean. */

import { isApiError, request } from "./api.js";
import { loadOffline } from "./offline.js";

/** @import {Move, Play} from "./types.js" */
/** @typedef {{turn: number, moves: Move[], seat?: number, attempt?: number, brief?: boolean}} Batch */

export const MAX_MOVES_PER_REQUEST = 100;

/**
 * Sends as many of the moves as one request holds.
 *
 * @param {string} playId @param {Batch} batch @param {RequestInit} [options]
 * @returns {Promise<Play>}
 */
export function postMoves(playId, batch, options) {
  const moves = batch.moves.slice(0, MAX_MOVES_PER_REQUEST);
  return request("POST", `/plays/${playId}/moves`, { ...batch, moves }, options);
}

/**
 * Sends moves. If the server refuses them, sends the first part that it may accept.
 *
 * @param {string} playId @param {Batch} batch
 * @returns {Promise<{play: Play, count: number}>} `count` says how many were stored.
 */
export async function storeMoves(playId, batch) {
  const count = Math.min(batch.moves.length, MAX_MOVES_PER_REQUEST);
  try {
    const play = await postMoves(playId, batch);
    if (!batch.brief) loadOffline()?.then((offline) => offline?.noteStored(play));
    return { play, count };
  } catch (error) {
    const fewer = acceptableCount(error, batch);
    if (!(fewer > 0 && fewer < count)) throw error;
    return storeMoves(playId, { ...batch, moves: batch.moves.slice(0, fewer) });
  }
}

/**
 * Returns how many moves of a refused batch are worth sending again.
 *
 * @param {unknown} error @param {Batch} batch
 */
function acceptableCount(error, { turn, seat = 1 }) {
  // A batch is stored whole or not at all, and `field` names the first bad move: "moves.2".
  if (isApiError(error, 422)) return Number(error.field?.split(".")[1]);
  // A shorter batch may have been stored, and its response lost.
  return isApiError(error, 409) && error.play ? error.play.turns[seat - 1] - turn : 0;
}

/** Tells whether moves were refused since their play went on or ended. @param {unknown} error */
export const isTooLate = (error) =>
  isApiError(error, 409, 422) && (Boolean(error.play) || error.code === "play_ended");

/** Tells whether the rules forbid a move, so that no retry can help. @param {unknown} error */
export const isForbidden = (error) => isApiError(error, 422) && !isTooLate(error);

/**
 * Tells whether refused moves can go on in a fork. Those made after a win or a loss cannot, nor
 * can those of a room, whose deals stay closed.
 *
 * @param {Play} play The server's. @param {number} turn The turn of the first move.
 */
export const canFork = (play, turn) =>
  !play.room && (play.turn > turn || (play.turn === turn && play.status === "over"));
