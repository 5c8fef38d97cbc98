/** One open play: the server's latest copy, with the unconfirmed moves predicted on top. No DOM. */

import { get, request } from "../shared/api.js";
import { isForbidden, isTooLate } from "../shared/moves.js";
import { Outbox } from "../shared/outbox.js";

/** @import {Move, Play, Predict} from "../shared/types.js" */

/**
 * @template V
 * @typedef {object} Prediction
 * @property {Predict<V>} [predict] Without it, every move is shown when the server answers.
 * @property {string[]} [constantFields] The rules' `constant_fields`. They are large, so they are
 *   neither in the answers to moves nor kept with unsent ones.
 * @property {number} [gapMs] The least time between requests, for a game of many quick moves.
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
 * @property {(key: string) => void} onConflict The play went on or ended without the moves that
 *   are kept under this key. The session has closed.
 * @property {(error: unknown) => void} onRefused Unless a move was forbidden, all are still kept.
 */

/** Compares JSON values. @param {any} a @param {any} b @returns {boolean} */
function isEqual(a, b) {
  if (a === b || !a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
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
    const { constantFields } = prediction;
    const omitted = Object.fromEntries(constantFields?.map((name) => [name, undefined]) ?? []);
    this.#outbox = new Outbox(play.id, play.turn, {
      // Unpredicted moves go one at a time, so that each has a result to show.
      batchSize: () => this.#outbox.moves.length - this.#unpredicted || 1,
      shown: () => {
        const { turn, score, status, view } = this.play;
        return { turn, score, status, view: { ...view, ...omitted } };
      },
      isBrief: Boolean(constantFields),
      onStored: (stored, sent) => {
        if (constantFields) stored.view = { ...this.#stored.view, ...stored.view };
        this.#confirm(stored, sent);
      },
      gapMs: prediction.gapMs,
      onRefused: (error, dropped) => this.#recover(error, dropped),
    });
  }

  /** The server's latest copy. */
  get stored() {
    return this.#stored;
  }

  /** The moves that were made since that copy. */
  get unconfirmed() {
    return [...this.#outbox.moves];
  }

  /** Settles once every move so far is stored or refused. */
  get drained() {
    return this.#outbox.drained;
  }

  /** Makes a move. Returns false if the page knows that the rules forbid it. @param {Move} move */
  move(move) {
    if (!this.#handlers || this.play.status !== "playing") return false;
    const before = this.play;
    if (!this.#advance(move)) return false;
    this.#outbox.add(move);
    if (this.play !== before) this.#handlers.onMove(this.play, move);
    return true;
  }

  /** Makes the moves that another page left unsent, and reports none. @param {Move[]} moves */
  resume(moves) {
    for (const move of moves) if (!this.#advance(move)) this.#unpredicted += 1;
    this.#outbox.add(...moves);
  }

  /** Sends refused moves again, or else fetches the play to see if it has changed elsewhere. */
  async refresh() {
    if (!this.#handlers) return;
    if (this.#outbox.moves.length) return this.#outbox.add();
    const latest = await request("GET", `/plays/${this.play.id}`).catch(() => null);
    if (!(latest?.revision >= this.#stored.revision) || this.#outbox.moves.length) return;
    // A copy that was kept for offline play lacks some of the same revision's fields.
    if (isEqual(latest, this.#stored)) return;
    if (latest.turn !== this.play.turn || !this.#agrees(this.play, latest))
      return this.#jump(latest);
    this.play = this.#stored = latest;
    this.#handlers?.onStored(latest);
  }

  /** Takes no more moves, and stops calling the handlers. Queued moves are still sent. */
  close() {
    this.#handlers = null;
  }

  /** Predicts a move, or counts it as unpredicted. False if it is forbidden. @param {Move} move */
  #advance(move) {
    // After an unpredicted move, the position to predict from is unknown.
    const after = this.#unpredicted ? this.play : this.#predict(this.play, move);
    if (after === this.play) this.#unpredicted += 1;
    this.play = after ?? this.play;
    return Boolean(after);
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
    const wasPredicted = moves.length >= this.#unpredicted;
    if (!wasPredicted) this.#unpredicted -= 1;
    if (stored.turn !== turn || stored.status === "over") {
      // Another page may have sent the queued moves. If not, their own request finds the conflict.
      if (moves.length) return;
      if (stored.turn !== turn) return this.#jump(stored);
    }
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
    const handlers = this.#handlers;
    if (isTooLate(error)) {
      this.close();
      return handlers?.onConflict(this.#outbox.key);
    }
    handlers?.onRefused(error);
    if (!isForbidden(error)) return;
    if (dropped.length === this.#unpredicted) {
      // The move was never shown, so there is nothing to take back, and later moves still count.
      this.#unpredicted -= 1;
      return this.#outbox.add(...dropped.slice(1));
    }
    if (!handlers) return;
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
