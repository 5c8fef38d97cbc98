/** One open play: the server's latest copy, with the unconfirmed moves predicted on top. No DOM. */

import { get, isApiError, request } from "../shared/api.js";
import { Outbox } from "../shared/outbox.js";

/** @import {Move, Play, Predict} from "../shared/types.js" */

/**
 * @template V
 * @typedef {object} Prediction
 * @property {Predict<V>} [predict] Without it, every move is shown when the server answers.
 * @property {(predicted: V, stored: V) => boolean} [isExtension] Tells whether the server's view
 *   only adds to the predicted one, as a next round does. The board is then not redrawn.
 */

/**
 * @template V
 * @typedef {object} SessionHandlers
 * @property {(play: Play<V>, move: Move) => void} onMove A move's result is known: at once if it
 *   was predicted, or else when the server answers.
 * @property {(play: Play<V>) => void} onStored The server agrees with what is shown.
 * @property {(play: Play<V>) => void} onCorrected The server's result is not the predicted one.
 * @property {(play: Play<V>) => void} onJump The play changed elsewhere, or moves were taken back.
 * @property {(error: unknown) => void} onRefused
 */

/** Compares JSON values. @param {any} a @param {any} b @returns {boolean} */
function isEqual(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
}

/** @template V */
export class Session {
  #stored;
  #prediction;
  /** Null once closed. @type {SessionHandlers<V> | null} */
  #handlers;
  #outbox;
  /** How many moves at the end of the outbox are not shown yet. */
  #unpredicted = 0;

  /**
   * @param {Play<V>} play @param {Prediction<V>} prediction @param {SessionHandlers<V>} handlers
   */
  constructor(play, prediction, handlers) {
    /** The play as the page shows it. */
    this.play = this.#stored = play;
    this.#prediction = prediction;
    this.#handlers = handlers;
    this.#outbox = new Outbox(play.id, play.turn, {
      // Unpredicted moves go one at a time, so that each has a result to show.
      batchSize: () => this.#outbox.moves.length - this.#unpredicted || 1,
      onStored: (stored, sent) => this.#confirm(stored, sent),
      onRefused: (error, dropped) => this.#recover(error, dropped),
    });
  }

  /** Settles once every move so far is stored or refused. */
  get drained() {
    return this.#outbox.drained;
  }

  /** Makes a move. Returns false if the page knows that the rules forbid it. @param {Move} move */
  move(move) {
    if (this.play.status !== "playing") return false;
    // After an unpredicted move, the position to predict from is unknown.
    const after = this.#unpredicted ? this.play : this.#predict(this.play, move);
    if (!after) return false;
    const isPredicted = after !== this.play;
    if (!isPredicted) this.#unpredicted += 1;
    this.play = after;
    this.#outbox.add(move);
    if (isPredicted) this.#handlers?.onMove(after, move);
    return true;
  }

  /** Fetches the play, and jumps to it if it went on or ended on another device. */
  async refresh() {
    const latest = await request("GET", `/plays/${this.play.id}`).catch(() => null);
    const isNewer = latest && (latest.turn > this.play.turn || latest.status === "over");
    if (isNewer && !this.#outbox.moves.length && this.play.status === "playing") this.#jump(latest);
  }

  /** Stops calling the handlers. Queued moves are still sent. */
  close() {
    this.#handlers = null;
  }

  /**
   * Returns the play after a move, null if the move is forbidden, or `play` itself if only the
   * server can tell.
   *
   * @param {Play<V>} play @param {Move} move
   */
  #predict(play, move) {
    const { predict } = this.#prediction;
    const changes = predict ? predict(play, move) : {};
    if (!changes) return null;
    return Object.keys(changes).length ? { ...play, ...changes, turn: play.turn + 1 } : play;
  }

  /** Takes the server's answer as the new base. @param {Play<V>} stored @param {Move[]} sent */
  #confirm(stored, sent) {
    const { moves, turn } = this.#outbox;
    if (stored.turn !== turn) return this.#jump(stored);
    const wasPredicted = moves.length >= this.#unpredicted;
    if (!wasPredicted) this.#unpredicted -= 1;
    if (stored.status !== "playing") this.#dropMoves(turn);
    const shown = this.play;
    this.#stored = stored;
    this.play = moves
      .slice(0, moves.length - this.#unpredicted)
      .reduce((play, move) => this.#predict(play, move) ?? play, stored);
    if (!wasPredicted) this.#handlers?.onMove(this.play, sent[0]);
    else if (this.#agrees(shown, this.play)) this.#handlers?.onStored(this.play);
    else this.#handlers?.onCorrected(this.play);
  }

  /** @param {Play<V>} shown @param {Play<V>} actual */
  #agrees(shown, actual) {
    if (shown.status !== actual.status || shown.score !== actual.score) return false;
    return (
      isEqual(shown.view, actual.view) || this.#prediction.isExtension?.(shown.view, actual.view)
    );
  }

  /**
   * Brings the page back in line after a refusal.
   *
   * @param {unknown} error @param {Move[]} dropped
   */
  async #recover(error, dropped) {
    this.#handlers?.onRefused(error);
    const isIllegal = isApiError(error, 422) && error.code !== "play_ended";
    if (isIllegal && dropped.length === this.#unpredicted) {
      // The move was never shown, so there is nothing to take back, and later moves still count.
      this.#unpredicted -= 1;
      return this.#outbox.add(...dropped.slice(1));
    }
    if (!this.#handlers) return;
    if (isApiError(error, 409)) return this.#jump(error.play);
    this.#jump(this.#stored);
    const latest = await get(`/plays/${this.play.id}`).catch(() => null);
    if (latest?.revision >= this.#stored.revision && !this.#outbox.moves.length) this.#jump(latest);
  }

  /** @param {Play<V>} play */
  #jump(play) {
    this.play = this.#stored = play;
    this.#dropMoves(play.turn);
    this.#handlers?.onJump(play);
  }

  /** @param {number} turn */
  #dropMoves(turn) {
    this.#unpredicted = 0;
    this.#outbox.restartAt(turn);
  }
}
