/** A phone's place in a wall's queue. No DOM. */

import { isApiError, request, send, sleep } from "../shared/api.js";
import { untilPresent } from "../shared/visibility.js";
import { QUEUE_POLL_MS, wallPath } from "./wall-stream.js";

/** @typedef {{play: string | null, place: number | null, unseated?: "interrupted" | "away"}} Place */

/**
 * @typedef {object} QueueListener
 * @property {(place: Place) => void} onPlace
 * @property {(isPosterGone: boolean) => void} onDropped The wall gave the place to others, or
 *   emptied its queue for a new poster.
 * @property {(error: unknown) => void} onRefused
 */

export class QueuePlace {
  /** Stands for the current stay in the queue, so that an earlier one's answers are ignored. */
  #stay = /** @type {object | null} */ (null);
  /** @type {Promise<unknown>} */
  #lastRequest = Promise.resolve();
  #path;
  #listener;

  /** @param {string} wall @param {QueueListener} listener */
  constructor(wall, listener) {
    this.#path = `${wallPath(wall)}/queue`;
    this.#listener = listener;
  }

  get hasJoined() {
    return this.#stay !== null;
  }

  /**
   * Joins the queue, and then keeps asking for the place. Throws if the nickname is refused.
   *
   * @param {string} code @param {string} [nickname]
   */
  async join(code, nickname) {
    const stay = {};
    this.#stay = stay;
    await this.#ask(stay, { code, nickname });
    this.#keepAsking(stay);
  }

  /** Asks for the place without waiting for the next poll. */
  askNow() {
    // Only the first request has the code, or a phone that lies idle would rejoin for ever.
    return this.#stay && this.#ask(this.#stay, { code: "" });
  }

  /** @param {object} stay */
  async #keepAsking(stay) {
    while (this.#stay === stay) {
      await sleep(QUEUE_POLL_MS);
      await untilPresent();
      if (this.#stay === stay) await this.askNow();
    }
  }

  /** @param {object} stay @param {{code: string, nickname?: string}} visit */
  async #ask(stay, visit) {
    try {
      const place = await this.#sendInOrder("POST", visit);
      if (this.#stay === stay) this.#listener.onPlace(place);
    } catch (error) {
      if (this.#stay !== stay) return;
      this.#stay = null;
      if (isApiError(error, 409, 422) && error.field === "nickname") throw error;
      if (isApiError(error, 403) && !visit.code) this.#listener.onDropped(error.field === "poster");
      else this.#listener.onRefused(error);
    }
  }

  /** Asks to be passed over until the page is seen again. */
  reportAway() {
    if (!this.hasJoined) return;
    // If this is lost, the wall notices the silence a little later.
    request("POST", this.#path, { code: "", away: true }, { keepalive: true }).catch(() => {});
  }

  /** Gives up the seat or the place. */
  leave() {
    this.#stay = null;
    return this.#sendInOrder("DELETE");
  }

  /**
   * Sends a request once the one before is answered, so that leaving never overtakes joining.
   *
   * @param {string} method @param {unknown} [body]
   */
  #sendInOrder(method, body) {
    const sent = this.#lastRequest.then(() => send(method, this.#path, body, { keepalive: true }));
    this.#lastRequest = sent.catch(() => {});
    return sent;
  }
}
