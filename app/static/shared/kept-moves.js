/**
 * Moves that wait in the browser's storage until the server has them.
 *
 * A key is `outbox:<play>:<random>`, so that no two tabs share one. Release 1.0 wrote
 * `outbox:<play>`, with no `shown`.
 */

import { randomId } from "./api.js";
import { readStored, storedKeys, writeStored } from "./storage.js";

/** @import {Move, Play} from "./types.js" */

/**
 * @typedef {object} KeptMoves
 * @property {string} key
 * @property {string} playId
 * @property {number} turn The turn of the first move.
 * @property {Move[]} moves
 * @property {number} at When they were last written.
 * @property {Pick<Play, "turn" | "score" | "status" | "view">} [shown] What their player last saw. Its
 *   view lacks the fields that never change.
 */

const KEY_PREFIX = "outbox:";

/** Returns a key that nothing else uses. @param {string} playId */
export const newKeptKey = (playId) => `${KEY_PREFIX}${playId}:${randomId()}`;

/**
 * Writes moves under a key. With no moves, removes it.
 *
 * @param {string} key @param {Pick<KeptMoves, "turn" | "moves" | "shown">} kept
 */
export function keepMoves(key, { turn, moves, shown }) {
  writeStored(key, moves.length ? { turn, moves, shown, at: Date.now() } : null);
}

/** Returns what a key holds, or null. @param {string} key @returns {KeptMoves | null} */
export function readKept(key) {
  const kept = readStored(key);
  const isValid = Number.isInteger(kept?.turn) && Array.isArray(kept.moves) && kept.moves.length;
  return isValid ? { ...kept, key, playId: key.split(":")[1] } : null;
}

/** Lists the kept moves of every tab and every player. */
export const listKept = () => storedKeys(KEY_PREFIX).flatMap((key) => readKept(key) ?? []);

/** Removes kept moves, unless their tab has added to them since. @param {KeptMoves} kept */
export function forgetKept({ key, turn, moves }) {
  const latest = readKept(key);
  if (latest && latest.turn + latest.moves.length <= turn + moves.length) writeStored(key, null);
}
