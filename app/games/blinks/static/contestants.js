/** Follows the nicknames and the tally of wins of an invited match and its rematches. No DOM. */

import { get, send } from "#shared/api.js";

/** @import {Play} from "#shared/types.js" */
/** @import {BlinksView} from "./lamps.js" */

export class Contestants {
  /** @type {(string | null)[]} */
  names = [];
  wins = [0, 0];
  /** Tells apart the changes of a match that are more than a step. */
  #version = "";
  /** The id of the last match in which a nickname was asked for. */
  #namedIn = "";

  /** Forgets the last match's players. */
  clear() {
    [this.names, this.wins, this.#version] = [[], [0, 0], ""];
  }

  /** Fetches them if they may have changed. A player with no name gets one. @param {Play<BlinksView>} play */
  async update(play) {
    const version = `${play.id} ${play.status} ${play.revision - play.turn}`;
    if (version === this.#version) return;
    this.#version = version;
    const latest = await get(`/plays/${play.id}/players`).catch(() => null);
    if (!latest || version !== this.#version) return;
    this.wins = latest.wins;
    this.names = hasNickname(play) ? latest.names : [];
    if (hasNickname(play) && !this.names[play.seats[0] - 1] && this.#namedIn !== play.id) {
      this.#namedIn = play.id;
      await this.rename(play, null).catch(() => {});
    }
  }

  /** @param {Play<BlinksView>} play @param {string | null} nickname Null takes a suggested one. */
  async rename(play, nickname) {
    const version = this.#version;
    const { names } = await send("PUT", `/plays/${play.id}/nickname`, { nickname });
    if (version === this.#version) this.names = names;
  }
}

/** Names are for playing somebody in another browser. @param {Play<BlinksView>} play */
export const hasNickname = ({ seats, view }) =>
  seats.length === 1 && !view.occupants.includes("house");
