/** One player's play: the server's last word on it, with the page's own moves laid on top. */

import { get, isApiError, request } from "../shared/api.js";
import { toast, toastError } from "../shared/messages.js";
import { Outbox } from "../shared/outbox.js";

/** @import {Move, Play, Predict} from "../shared/types.js" */

/** @template V */
export class Session {
  #stored;
  #outbox;
  #closed = false;

  /**
   * @param {Play<V>} play @param {Predict<V>} predict
   * @param {object} handlers
   * @param {(play: Play<V>, move?: Move) => void} handlers.onChange With no move it is a jump.
   * @param {(play: Play<V>) => void} handlers.onStored The server agrees, and may add to the view.
   */
  constructor(play, predict, handlers) {
    this.play = this.#stored = play;
    this.predict = predict;
    this.handlers = handlers;
    this.#outbox = new Outbox(play.id, play.turn, {
      onStored: (stored) => this.#confirm(stored),
      onRefused: (refusal) => this.#recover(refusal),
    });
  }

  get drained() {
    return this.#outbox.drained;
  }

  /** False for a move that the rules forbid. @param {Move} move */
  move(move) {
    const after = this.#after(this.play, move);
    if (!after) return false;
    this.play = after;
    this.#outbox.add(move);
    this.handlers.onChange(after, move);
    return true;
  }

  /** Picks up moves that were made on another device. */
  async refresh() {
    const latest = await request("GET", `/plays/${this.play.id}`).catch(() => null);
    const isNews = latest && (latest.turn > this.play.turn || latest.status === "over");
    if (isNews && !this.#outbox.moves.length && this.play.status === "playing") this.#jump(latest);
  }

  /** Moves that are still on their way are delivered all the same. */
  close() {
    this.#closed = true;
  }

  /** @param {Play<V>} play @param {Move} move */
  #after(play, move) {
    const changes = this.predict(play, move);
    return changes && { ...play, ...changes, turn: play.turn + 1 };
  }

  /** @param {Play<V>} stored */
  #confirm(stored) {
    if (stored.turn !== this.#outbox.turn) return this.#jump(stored);
    this.#stored = stored;
    this.play = this.#outbox.moves.reduce((play, move) => this.#after(play, move) ?? play, stored);
    if (!this.#closed) this.handlers.onStored(this.play);
  }

  /** @param {unknown} refusal */
  async #recover(refusal) {
    if (this.#closed) return;
    if (isApiError(refusal, 409)) {
      toast("This game went on in another window. Here is where it stands.");
      return this.#jump(refusal.play);
    }
    if (isApiError(refusal, 404)) {
      const href = `/login?next=${encodeURIComponent(location.pathname + location.search)}`;
      toast("You were logged out.", { href, label: "Log in to play on" });
    } else toastError(refusal);
    this.#jump(this.#stored);
    const latest = await get(`/plays/${this.play.id}`).catch(() => null);
    if (latest && !this.#outbox.moves.length) this.#jump(latest);
  }

  /** @param {Play<V>} play */
  #jump(play) {
    this.play = this.#stored = play;
    this.#outbox.restartAt(play.turn);
    if (!this.#closed) this.handlers.onChange(play);
  }
}
