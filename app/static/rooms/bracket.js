/** Draws a knockout's bracket, and counts its waits down. */

import { createElement, findAll, formatDuration, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { isLive, markAt, nameAt, roundName } from "./bracket-words.js";

/** @import {Match, RoomHead} from "./types.js" */

/** A round with more matches than this is split over both sides, and goes once it is decided. */
const MOST_IN_A_COLUMN = 4;

export class BracketView {
  #root;
  #onChoose;
  #shown = "";
  /** The server's time, less the page's. */
  #offsetMs = 0;
  /** @type {RoomHead | undefined} */
  #room;

  /** @param {HTMLElement} root @param {(match: Match) => void} [onChoose] Makes matches buttons. */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
  }

  /**
   * @param {RoomHead} room
   * @param {{ownId?: number, isWhole?: boolean, mayChoose?: (match: Match) => boolean}} options
   *   Unless it `isWhole`, it is laid out to fit a big screen.
   */
  show(room, { ownId = 0, isWhole = false, mayChoose = () => false }) {
    if (room !== this.#room) this.#offsetMs = (room.now_ms ?? 0) - performance.now();
    this.#room = room;
    const bracket = room.bracket ?? [];
    const shown = JSON.stringify([bracket, ownId, isWhole]);
    if (shown !== this.#shown) {
      this.#shown = shown;
      const focused = this.#root.querySelector(":focus")?.getAttribute("data-match");
      this.#draw(bracket, isWhole, (match) => this.#createMatch(match, ownId, mayChoose(match)));
      findAll(`[data-match="${focused}"]`, this.#root)[0]?.focus();
    }
    for (const wait of findAll("[data-until]", this.#root)) {
      setText(wait, this.timeUntil(Number(wait.dataset.until)));
    }
  }

  /** Formats the time until a moment of the server's. @param {number} atMs */
  timeUntil(atMs) {
    return formatDuration(Math.max(0, atMs - this.#offsetMs - performance.now()) + 999);
  }

  /** @param {Match[][]} bracket @param {boolean} isWhole @param {(match: Match) => Node} create */
  #draw(bracket, isWhole, create) {
    const isWanted = (/** @type {Match[]} */ round) =>
      isWhole || round.length <= MOST_IN_A_COLUMN || round.some(({ ending }) => !ending);
    const first = bracket.findIndex(isWanted);
    const most = bracket[first]?.length ?? 1;
    const isSplit = !isWhole && most > MOST_IN_A_COLUMN;
    const columns = bracket.slice(first).flatMap((round, at) => {
      const half = round.length / 2;
      const parts = isSplit && half >= 1 ? [round.slice(0, half), round.slice(half)] : [round];
      return parts.map((matches, side) => {
        const title = createElement("h2", {}, roundName(bracket, first + at));
        const list = createElement("ol", {}, ...matches.map(create));
        const column = createElement(
          "div",
          { class: side ? "column right" : "column" },
          title,
          list,
        );
        column.classList.toggle("unreached", !round.some(({ players }) => players.some(Boolean)));
        column.classList.toggle("final", round.length === 1);
        column.style.setProperty("--order", String(side ? 20 - at : at));
        return column;
      });
    });
    this.#root.style.setProperty("--rows", String(isSplit ? most / 2 : most));
    this.#root.style.setProperty("--columns", String(columns.length));
    this.#root.replaceChildren(...columns);
  }

  /** @param {Match} match @param {number} ownId @param {boolean} isButton */
  #createMatch(match, ownId, isButton) {
    const seats = [0, 1].map((at) => createSeat(match, at, ownId));
    const attributes = { class: "match", "data-match": String(match.id) };
    const card = createElement(isButton ? "button" : "div", attributes, ...seats);
    card.classList.toggle("live", isLive(match));
    if (isButton) card.onclick = () => this.#onChoose?.(match);
    return createElement("li", {}, card);
  }
}

/** @param {Match} match @param {number} at @param {number} ownId */
function createSeat(match, at, ownId) {
  const { players, winner, ending, came, forfeit_ms } = match;
  const mark = createElement("small", {}, markAt(match, at));
  if (forfeit_ms && !came[at]) mark.dataset.until = String(forfeit_ms);
  const name = nameAt(match, at) || (ending === "bye" && winner ? t("bye") : "–");
  const seat = createElement("span", {}, createElement("bdi", {}, name), " ", mark, " ");
  seat.classList.toggle("won", Boolean(winner) && players[at] === winner);
  seat.classList.toggle("out", !players[at] || (Boolean(ending) && players[at] !== winner));
  seat.classList.toggle("own", players[at] === ownId);
  return seat;
}
