/**
 * Sends the moves that other pages left in storage. No DOM.
 *
 * Their page may still be open. That does no harm, since the server applies each move once.
 */

import { isApiError, request } from "./api.js";
import { forgetKept, listKept } from "./kept-moves.js";
import { canFork, isForbidden, isTooLate, storeMoves } from "./moves.js";

/** @import {KeptMoves} from "./kept-moves.js" */
/** @import {Play} from "./types.js" */

/**
 * @typedef {object} LeftoverHandlers
 * @property {(play: Play) => void} onStored
 * @property {(kept: KeptMoves, play: Play) => void} onConflict The play went on or was given up
 *   without these moves. They stay in storage.
 */

/** How long moves wait for a player who does not come back: as long as a log-in lasts. */
export const MAX_AGE_MS = 400 * 86_400_000;
export const RETRY_MS = 4000;

export class LeftoverSender {
  #handlers;
  /** The keys being sent, and those that this page has no reason to try again. */
  #skipped = new Set();

  /** @param {LeftoverHandlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** Sends what is kept, now and from time to time. Settles once each has been tried. */
  start() {
    // Younger moves are probably on their way from the tab that made them.
    setInterval(() => this.#sendAll(({ at }) => Math.abs(Date.now() - at) > RETRY_MS), RETRY_MS);
    return this.#sendAll(() => true);
  }

  /** @param {(kept: KeptMoves) => boolean} isDue */
  async #sendAll(isDue) {
    const due = listKept().filter((kept) => !this.#skipped.has(kept.key) && isDue(kept));
    await Promise.all(
      due.map(async (kept) => {
        this.#skipped.add(kept.key);
        const isStuck = await this.#send(kept).catch(() => false);
        if (!isStuck) this.#skipped.delete(kept.key);
      }),
    );
  }

  /**
   * Sends one key's moves. Returns true if they wait for a choice, or for another player.
   *
   * @param {KeptMoves} kept
   */
  async #send(kept) {
    let { turn, moves } = kept;
    let play;
    try {
      do {
        const stored = await storeMoves(kept.playId, { turn, moves });
        [play, turn, moves] = [stored.play, turn + stored.count, moves.slice(stored.count)];
      } while (moves.length);
    } catch (error) {
      return this.#handleRefusal(error, kept, turn);
    }
    forgetKept(kept);
    this.#handlers.onStored(play);
    return false;
  }

  /** @param {unknown} error @param {KeptMoves} kept @param {number} turn The first refused. */
  async #handleRefusal(error, kept, turn) {
    if (isApiError(error, 404)) {
      if (!(kept.at > Date.now() - MAX_AGE_MS)) forgetKept(kept);
      return true;
    }
    if (isTooLate(error)) {
      const play = await request("GET", `/plays/${kept.playId}`);
      if (canFork(play, turn)) {
        this.#handlers.onConflict(kept, play);
        return true;
      }
    } else if (!isForbidden(error)) return false;
    forgetKept(kept);
    return false;
  }
}
