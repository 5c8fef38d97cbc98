/**
 * Sends a play's moves in order, and keeps them in the browser until the server has stored them.
 */

import { retry, sleep } from "./api.js";
import { keepMoves, newKeptKey } from "./kept-moves.js";
import { isForbidden, MAX_MOVES_PER_REQUEST, postMoves, storeMoves } from "./moves.js";

/** @import {Move, Play} from "./types.js" */

/**
 * @typedef {object} OutboxOptions
 * @property {(play: Play, sent: Move[]) => void} [onStored]
 * @property {(error: unknown, dropped: Move[]) => void} [onRefused] A forbidden move is dropped,
 *   with those after it. After any other refusal all stay queued, and the next `add` tries again.
 * @property {boolean} [isBrief]
 * @property {number} [gapMs] The pause between requests, in which moves gather.
 * @property {() => number} [batchSize] How many moves the next request may carry.
 * @property {() => import("./kept-moves.js").KeptMoves["shown"]} [shown] Is kept with the moves.
 * @property {{seat: number, attempt: number}} [duel] More fields for each request. A duel's moves
 *   are neither kept in storage nor sent again after a refusal, since they would be too late.
 */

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
    /** Where the moves are kept. */
    this.key = newKeptKey(playId);
    this.#options = options;
  }

  /** Queues moves, and starts sending unless it is already. @param {...Move} moves */
  add(...moves) {
    this.moves.push(...moves);
    if (moves.length) this.#persist();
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
      if (first >= this.moves.length) continue;
      postMoves(this.playId, this.#batch(first), { keepalive: true }).catch(() => {});
    }
  }

  async #drain() {
    try {
      let canGoOn = true;
      while (canGoOn && this.moves.length) {
        canGoOn = await retry(() => this.#sendBatch()).then(
          ({ play, count }) => this.#confirm(play, count),
          (error) => this.#refuse(error),
        );
        if (this.#options.gapMs) await sleep(this.#options.gapMs);
      }
    } finally {
      sending.delete(this);
    }
  }

  #sendBatch() {
    const wanted = this.#options.batchSize?.() ?? this.moves.length;
    this.#inFlight = Math.min(wanted, MAX_MOVES_PER_REQUEST);
    return storeMoves(this.playId, this.#batch(0, this.#inFlight));
  }

  /** Takes stored moves off the queue. @param {Play} play @param {number} count */
  #confirm(play, count) {
    const sent = this.moves.splice(0, count);
    this.turn += sent.length;
    this.#persist();
    this.#options.onStored?.(play, sent);
    return true;
  }

  /** Reports a refusal, and returns whether sending can go on. @param {unknown} error */
  #refuse(error) {
    const isFinal = Boolean(this.#options.duel) || isForbidden(error);
    const dropped = isFinal ? [...this.moves] : [];
    if (isFinal) this.restartAt(this.turn);
    this.#options.onRefused?.(error, dropped);
    return isFinal;
  }

  /** @param {number} start @param {number} [end] */
  #batch(start, end) {
    const { duel, isBrief } = this.#options;
    return {
      turn: this.turn + start,
      moves: this.moves.slice(start, end),
      ...duel,
      ...(isBrief && { brief: true }),
    };
  }

  #persist() {
    const { duel, shown } = this.#options;
    if (!duel) keepMoves(this.key, { turn: this.turn, moves: this.moves, shown: shown?.() });
  }
}

/** Makes every outbox send what it holds when the page closes. */
export function flushOnPageHide() {
  addEventListener("pagehide", () => {
    for (const outbox of sending) outbox.flush();
  });
}
