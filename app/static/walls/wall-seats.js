/** The seats that a wall's own page takes, for the people on its mats and keys. No DOM. */

import { createPlay, request } from "../shared/api.js";
import { pageData } from "../shared/page.js";

/** @import {Play} from "../shared/types.js" */

/**
 * @typedef {object} WallStatus
 * @property {string | null} game
 * @property {string | null} play
 * @property {number[]} open_seats
 * @property {boolean} bridge_connected
 */

export class WallSeats {
  /** Whether the page's one seat was taken from the opposite side, as with a single mat. */
  #isCrossed = false;

  /**
   * Returns the seat that a side's steps are for, whoever holds it.
   *
   * @param {number} side
   */
  seatOf(side) {
    return this.#isCrossed ? 3 - side : side;
  }

  /** Gives each side its own seat again, unless just one is held. @param {number[]} held */
  update(held) {
    if (held.length !== 1) this.#isCrossed = false;
  }

  /**
   * Takes a seat for a side: its own if that is open, and in a new match if none is on.
   *
   * @param {number} side @param {WallStatus} wall @param {string} key
   * @returns {Promise<Play>}
   */
  async take(side, wall, key) {
    /** @param {string} id @param {number} seat */
    const sit = (id, seat) => request("POST", `/plays/${id}/seats`, { invite: key, seat });
    if (wall.play) {
      const seat = wall.open_seats.includes(side) ? side : wall.open_seats[0];
      const play = await sit(wall.play, seat);
      this.#isCrossed = seat !== side;
      return play;
    }
    const play = await createPlay({
      game: pageData().game,
      wall: key,
      wait: true,
      interrupt: false,
    });
    this.#isCrossed = false;
    if (side === 1) return play;
    await sit(play.id, 2);
    return request("DELETE", `/plays/${play.id}/seats/1`);
  }
}
