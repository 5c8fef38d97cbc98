/** Moves on their way to the server. They are kept, in order, until it has stored them. */

import { isApiError, request, retry } from "./api.js";
import { readStored, storedKeys, writeStored } from "./storage.js";

/** @import {Move, Play} from "./types.js" */

const MAX_MOVES_PER_REQUEST = 100;
const KEY = "outbox:";
const KEPT_MS = 30 * 86_400_000;

/** @type {Set<Outbox>} */
const busy = new Set();

export class Outbox {
  /** @type {Move[]} */
  moves = [];
  #onTheWay = 0;
  /** Settles once every move so far is stored or refused. */
  drained = Promise.resolve();

  /**
   * @param {string} playId @param {number} turn The turn of the first move.
   * @param {object} handlers
   * @param {(play: Play) => void} handlers.onStored
   * @param {(refusal: unknown) => void} handlers.onRefused The moves are dropped.
   * @param {{seat: number, attempt: number}} [duel] A duel's steps are worthless after a reload.
   */
  constructor(playId, turn, handlers, duel) {
    this.playId = playId;
    this.turn = turn;
    this.handlers = handlers;
    this.duel = duel;
  }

  /** @param {...Move} moves */
  add(...moves) {
    this.moves.push(...moves);
    this.#keep();
    if (busy.has(this)) return;
    busy.add(this);
    this.drained = this.#drain();
  }

  /** Drops what is left, and goes on from `turn`. @param {number} turn */
  restartAt(turn) {
    this.turn = turn;
    if (this.moves.splice(0).length) this.#keep();
  }

  /** The page is closing. What is on its way may or may not arrive, so both cases are sent. */
  flushOnPageHide() {
    for (const first of new Set([0, this.#onTheWay])) {
      if (first < this.moves.length) this.#post(first, MAX_MOVES_PER_REQUEST, true).catch(() => {});
    }
  }

  async #drain() {
    while (this.moves.length) {
      try {
        const play = await retry(() => this.#deliver(MAX_MOVES_PER_REQUEST));
        this.turn += this.moves.splice(0, this.#onTheWay).length;
        this.#keep();
        this.handlers.onStored(play);
      } catch (refusal) {
        this.moves = [];
        // After any other refusal, such as for being logged out, a later visit tries again.
        if (isApiError(refusal, 409, 422)) this.#keep();
        this.handlers.onRefused(refusal);
      }
    }
    busy.delete(this);
  }

  /** @param {number} most @returns {Promise<Play>} */
  async #deliver(most) {
    this.#onTheWay = Math.min(most, this.moves.length);
    try {
      return await this.#post(0, most);
    } catch (error) {
      if (!isApiError(error, 409)) throw error;
      // A shorter request may have been stored, and its reply lost. Sending just that much tells.
      const { turn, view } = error.play;
      const ahead = (this.duel ? view.turns[this.duel.seat - 1] : turn) - this.turn;
      if (ahead <= 0 || ahead >= this.#onTheWay) throw error;
      return this.#deliver(ahead);
    }
  }

  /** @param {number} first @param {number} most */
  #post(first, most, keepalive = false) {
    const body = { turn: this.turn + first, moves: this.moves.slice(first, first + most) };
    return request("POST", `/plays/${this.playId}/moves`, { ...body, ...this.duel }, { keepalive });
  }

  #keep() {
    if (this.duel) return;
    const { turn, moves } = this;
    writeStored(KEY + this.playId, moves.length ? { turn, moves, at: Date.now() } : null);
  }
}

/** Delivers what earlier pages were closed on. */
export async function deliverLeftovers() {
  for (const key of storedKeys(KEY)) {
    const kept = readStored(key);
    if (!(kept?.at > Date.now() - KEPT_MS)) {
      writeStored(key, null);
      continue;
    }
    const outbox = new Outbox(key.slice(KEY.length), kept.turn, { onStored() {}, onRefused() {} });
    outbox.add(...kept.moves);
    await outbox.drained;
  }
}

addEventListener("pagehide", () => {
  for (const outbox of busy) outbox.flushOnPageHide();
});
