/** Settles kept moves that the server refused, since their play went on or ended elsewhere. */

import { get } from "../shared/api.js";
import { forgetKept, readKept } from "../shared/kept-moves.js";
import { canFork } from "../shared/moves.js";
import { followReplacements } from "./saves.js";

/** @import {Move, Play} from "../shared/types.js" */

/**
 * Asks the player which board goes on, if there is anything of theirs to lose.
 *
 * @param {string} key @param {string} playId @param {(move: Move) => boolean} [isAutomatic]
 * @param {import("../shared/kept-moves.js").KeptMoves} [board] In place of what `key` holds.
 * @returns {Promise<Play>} The server's play, or the fork that has taken the kept moves over.
 */
export async function resolveConflict(key, playId, isAutomatic = () => false, board = undefined) {
  const source = await get(`/plays/${playId}`);
  const other = await followReplacements(source);
  const kept = board ?? readKept(key);
  if (!kept) return other;
  if (!canFork(source, kept.turn) || (!board && kept.moves.every(isAutomatic))) {
    forgetKept(kept);
    return other;
  }
  const { showConflictDialog } = await import("./conflict-dialog.js");
  return showConflictDialog(kept, other);
}
