/**
 * Sends a play's moves in order, and keeps them in the browser until the server has stored them.
 */

import { isApiError, request, retry } from "./api.js";
import { readStored, storedKeys, writeStored } from "./storage.js";

/** @import {Move, Play} from "./types.js" */

/**
 * @typedef {object} OutboxOptions
 * @property {(play: Play, sent: Move[]) => void} [onStored]
 * @property {(error: unknown, dropped: Move[]) => void} [onRefused] All unsent moves are dropped.
 * @property {() => number} [batchSize] How many moves the next request may carry.
 * @property {{seat: number, attempt: number}} [duel] More fields for each request. A duel's moves
 *   are not kept in storage, since they would be too late after a reload.
 */

export const MAX_MOVES_PER_REQUEST = 100;
export const MAX_AGE_MS = 30 * 86_400_000;
const KEY_PREFIX = "outbox:";

/** @type {Set<Outbox>} */
const sending = new Set();

export class Outbox {
  /** The moves that the server has not confirmed yet. @type {Move[]} */
  moves = [];
  /** Settles once every move so far is stored or refused. */
  drained = Promise.resolve();
  #inFlight = 0;
  #options;

  /**
   * @param {string} playId @param {number} turn The turn of the first move.
   * @param {OutboxOptions} [options]
   */
  constructor(playId, turn, options = {}) {
    this.playId = playId;
    this.turn = turn;
    this.#options = options;
  }

  /** Queues moves, and starts sending unless it is already. @param {...Move} moves */
  add(...moves) {
    this.moves.push(...moves);
    this.#persist();
    if (sending.has(this)) return;
    sending.add(this);
    this.drained = this.#drain();
  }

  /** Drops the queued moves, and continues from `turn`. @param {number} turn */
  restartAt(turn) {
    this.turn = turn;
    if (this.moves.splice(0).length) this.#persist();
  }

  /**
   * Sends the queue in requests that outlive the page. The request in flight may or may not
   * arrive, so the queue goes out both with and without its moves.
   */
  flush() {
    for (const first of new Set([0, this.#inFlight])) {
      if (first < this.moves.length) this.#post(first, MAX_MOVES_PER_REQUEST, true).catch(() => {});
    }
  }

  async #drain() {
    const { batchSize, onStored, onRefused } = this.#options;
    try {
      while (this.moves.length) {
        await retry(() => this.#sendBatch(batchSize?.() ?? this.moves.length)).then(
          (play) => {
            const sent = this.moves.splice(0, this.#inFlight);
            this.turn += sent.length;
            this.#persist();
            onStored?.(play, sent);
          },
          (error) => {
            const dropped = this.moves.splice(0);
            // After any other error, such as being logged out, a later visit tries again.
            if (isApiError(error, 409, 422)) this.#persist();
            onRefused?.(error, dropped);
          },
        );
      }
    } finally {
      sending.delete(this);
    }
  }

  /**
   * Sends up to `count` moves. If the server refuses them, sends the part that it may accept.
   *
   * @param {number} count @returns {Promise<Play>}
   */
  async #sendBatch(count) {
    this.#inFlight = Math.min(count, this.moves.length, MAX_MOVES_PER_REQUEST);
    try {
      return await this.#post(0, this.#inFlight);
    } catch (error) {
      const fewer = this.#acceptableCount(error);
      if (fewer > 0 && fewer < this.#inFlight) return this.#sendBatch(fewer);
      throw error;
    }
  }

  /** Returns how many moves of a refused batch are worth sending again. @param {unknown} error */
  #acceptableCount(error) {
    // A batch is stored whole or not at all, and `field` names the first bad move: "moves.2".
    if (isApiError(error, 422)) return Number(error.field?.split(".")[1]);
    // A shorter batch may have been stored, and its response lost.
    const seat = this.#options.duel?.seat ?? 1;
    return isApiError(error, 409) ? error.play.turns[seat - 1] - this.turn : 0;
  }

  /** @param {number} first @param {number} count */
  #post(first, count, keepalive = false) {
    const moves = this.moves.slice(first, first + count);
    const body = { turn: this.turn + first, moves, ...this.#options.duel };
    return request("POST", `/plays/${this.playId}/moves`, body, { keepalive });
  }

  #persist() {
    if (this.#options.duel) return;
    const { turn, moves } = this;
    writeStored(KEY_PREFIX + this.playId, moves.length ? { turn, moves, at: Date.now() } : null);
  }
}

/** Sends the moves that earlier pages left in storage. */
export async function sendLeftoverMoves() {
  for (const key of storedKeys(KEY_PREFIX)) {
    const kept = readStored(key);
    if (!(kept?.at > Date.now() - MAX_AGE_MS)) {
      writeStored(key, null);
      continue;
    }
    const outbox = new Outbox(key.slice(KEY_PREFIX.length), kept.turn);
    outbox.add(...kept.moves);
    await outbox.drained;
  }
}

/** Makes every outbox send what it holds when the page closes. */
export function flushOnPageHide() {
  addEventListener("pagehide", () => {
    for (const outbox of sending) outbox.flush();
  });
}
