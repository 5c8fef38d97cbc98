/** One match: follows its events and the server's clock, and sends this browser's steps. No DOM. */

import { Outbox } from "#shared/outbox.js";
import { subscribe } from "#shared/stream.js";

/** @import {Play} from "#shared/types.js" */
/** @import {BlinksView, Direction} from "./lamps.js" */

export class Match {
  /** When the deal was, by the page's clock. The earliest estimate has the least network delay. */
  #dealtAt = Number.POSITIVE_INFINITY;
  /**
   * Each seat's answer to the current showing.
   *
   * @type {Map<number, {outbox: Outbox, position: number, isOver: boolean}>}
   */
  #answers = new Map();
  /** Null unless connected. @type {(() => void) | null} */
  #unsubscribe = null;
  #isClosed = false;

  /**
   * @param {Play<BlinksView>} play @param {(match: Match) => void} onChange
   * @param {() => void} onLost Called when this browser has no seat in the match any more.
   */
  constructor(play, onChange, onLost) {
    this.play = play;
    this.onChange = onChange;
    this.onLost = onLost;
  }

  /** Returns the milliseconds since the deal. It is never ahead of the server. */
  now = () => performance.now() - this.#dealtAt;

  /** Starts following the match's events, unless it is already. */
  connect() {
    const { id, room } = this.play;
    const path = `/plays/${id}/events${room ? `?room=${room}` : ""}`;
    this.#unsubscribe ??= subscribe(path, (play) => this.update(play), {
      onRefused: this.onLost,
    });
  }

  /** Stops following the match's events, until `connect`. */
  disconnect() {
    this.#unsubscribe?.();
    this.#unsubscribe = null;
  }

  /** Disconnects for good, and ignores the answers that are still to come. */
  close() {
    this.disconnect();
    this.#isClosed = true;
  }

  /**
   * Takes a copy of the play from the server, unless it is outdated.
   *
   * @param {Play<BlinksView>} play
   */
  update(play) {
    if (this.#isClosed || play.id !== this.play.id || play.revision < this.play.revision) return;
    // A page's clock stands still while its computer sleeps, and the minimum catches up with that.
    this.#dealtAt = Math.min(this.#dealtAt, performance.now() - play.view.now_ms);
    if (play.view.attempt !== this.play.view.attempt) this.#answers.clear();
    this.play = play;
    this.onChange(this);
  }

  /**
   * Sends a step. Returns false if it cannot count, such as before the blink.
   *
   * @param {number} seat @param {Direction} step
   */
  step(seat, step) {
    const { view, seats } = this.play;
    const isOpen = view.phase === "playing" && this.now() >= view.opens_at_ms;
    if (!isOpen || !seats.includes(seat) || view.tries[seat - 1] !== "going") return false;
    const answer = this.#answers.get(seat) ?? this.#beginAnswer(seat);
    if (answer.isOver) return false;
    const isRight = step === view.sequence[answer.position++];
    answer.isOver = !isRight || answer.position === view.sequence.length;
    answer.outbox.add({ step });
    return true;
  }

  /** @param {number} seat */
  #beginAnswer(seat) {
    const { id, turns, view } = this.play;
    const outbox = new Outbox(id, turns[seat - 1], {
      duel: { seat, attempt: view.attempt },
      onStored: (play) => this.update(play),
      onRefused: (/** @type {any} */ error) => {
        if (this.#answers.get(seat) === answer) this.#answers.delete(seat);
        if (error.play) this.update(error.play);
      },
    });
    const answer = { outbox, position: view.positions[seat - 1], isOver: false };
    this.#answers.set(seat, answer);
    return answer;
  }
}
