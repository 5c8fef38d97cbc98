/** A browser's part in a match: it follows the server's clock, and sends its seats' steps. */

import { Outbox } from "../../shared/outbox.js";
import { subscribe } from "../../shared/stream.js";

/** @import {Play} from "../../shared/types.js" */
/** @import {BlinksView, Direction} from "./lamps.js" */

export class Match {
  /** When the deal was, by the page's clock. The quickest answer so far is the best guess. */
  #dealtAt = Number.POSITIVE_INFINITY;
  /** Each seat's try at the current showing. @type {Map<number, {outbox: Outbox, position: number, isOver: boolean}>} */
  #tries = new Map();
  #isOpen = true;

  /**
   * @param {Play<BlinksView>} play @param {(match: Match) => void} onChange
   * @param {() => void} onGone The caller has no seat in it any more.
   */
  constructor(play, onChange, onGone) {
    this.play = play;
    this.onChange = onChange;
    this.stopFollowing = subscribe(`/plays/${play.id}/events`, (latest) => this.update(latest), {
      onRefused: onGone,
    });
    this.update(play);
  }

  /** Milliseconds since the deal. It is never ahead of the server. */
  now = () => performance.now() - this.#dealtAt;

  /** @param {Play<BlinksView>} play */
  update(play) {
    if (!this.#isOpen || play.id !== this.play.id || play.revision < this.play.revision) return;
    // A page's clock stands still while its computer sleeps, and the minimum catches up with that.
    this.#dealtAt = Math.min(this.#dealtAt, performance.now() - play.view.now_ms);
    if (play.view.attempt !== this.play.view.attempt) this.#tries.clear();
    this.play = play;
    this.onChange(this);
  }

  /** False for a step that cannot count, such as one before the blink. @param {number} seat @param {Direction} step */
  step(seat, step) {
    const { view, seats } = this.play;
    const isOpen = view.phase === "playing" && this.now() >= view.opens_at_ms;
    if (!isOpen || !seats.includes(seat) || view.tries[seat - 1] !== "going") return false;
    const attempt = this.#tries.get(seat) ?? this.#begin(seat);
    if (attempt.isOver) return false;
    const isRight = step === view.sequence[attempt.position++];
    attempt.isOver = !isRight || attempt.position === view.sequence.length;
    attempt.outbox.add({ step });
    return true;
  }

  close() {
    this.#isOpen = false;
    this.stopFollowing();
  }

  /** @param {number} seat */
  #begin(seat) {
    const { id, view } = this.play;
    const handlers = {
      onStored: (/** @type {Play} */ play) => this.update(play),
      onRefused: (/** @type {any} */ refusal) => {
        if (this.#tries.get(seat) === attempt) this.#tries.delete(seat);
        if (refusal.play) this.update(refusal.play);
      },
    };
    const outbox = new Outbox(id, view.turns[seat - 1], handlers, { seat, attempt: view.attempt });
    const attempt = { outbox, position: view.positions[seat - 1], isOver: false };
    this.#tries.set(seat, attempt);
    return attempt;
  }
}
