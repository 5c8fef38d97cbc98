/** A phone's place in a wall's queue. No DOM. */

import { isApiError, request, send, sleep } from "../shared/api.js";
import { untilPresent } from "../shared/visibility.js";
import { QUEUE_POLL_MS, wallPath } from "./wall-stream.js";

/**
 * @typedef {object} Place
 * @property {string | null} play
 * @property {number | null} place
 * @property {number} waiting
 * @property {"interrupted" | "away" | "time_up" | "finished" | "idle"} [unseated]
 * @property {string} [game] On a wall whose operator has chosen its games.
 * @property {number} [ends_in_ms] What is left of a turn, while others wait.
 */

/**
 * @typedef {object} QueueListener
 * @property {(place: Place) => void} onPlace
 * @property {(isPosterGone: boolean) => void} onDropped The wall gave the place to others, or
 *   emptied its queue for a new poster.
 * @property {(error: unknown) => void} onRefused
 */

/** A members' site answers a wrong code with 401. @param {unknown} error */
export const isWrongCode = (error) =>
  isApiError(error, 401) || (isApiError(error, 403) && error.code === "wrong_join_code");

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
   * @param {string} code @param {string} [nickname] @param {string} [game]
   */
  async join(code, nickname, game) {
    const stay = {};
    this.#stay = stay;
    await this.#ask(stay, { code, nickname, game });
    this.#keepAsking(stay);
  }

  /** Asks for the place without waiting for the next poll. */
  askNow() {
    // Only the first request has the code, or a phone that lies idle would rejoin for ever.
    return this.#stay && this.#ask(this.#stay, { code: "" });
  }

  /** Picks a game. Throws if it is refused. @param {string} game */
  async pick(game) {
    if (this.#stay) await this.#ask(this.#stay, { code: "", game });
  }

  /** Stops asking and keeps the place, for the page that comes next. */
  handOver() {
    this.#stay = null;
  }

  /** @param {object} stay */
  async #keepAsking(stay) {
    while (this.#stay === stay) {
      await sleep(QUEUE_POLL_MS);
      await untilPresent();
      if (this.#stay === stay) await this.askNow();
    }
  }

  /** @param {object} stay @param {{code: string, nickname?: string, game?: string}} visit */
  async #ask(stay, visit) {
    try {
      const place = await this.#sendInOrder("POST", visit);
      if (this.#stay === stay) this.#listener.onPlace(place);
    } catch (error) {
      if (this.#stay !== stay) return;
      if (visit.game && !visit.code && isApiError(error, 422, 429)) throw error;
      this.#stay = null;
      if (isApiError(error, 409, 422) && ["nickname", "game"].includes(String(error.field)))
        throw error;
      if (isApiError(error, 401, 403) && !visit.code)
        this.#listener.onDropped(error.field === "poster");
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
