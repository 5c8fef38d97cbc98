/** Plays a duel's page in a room: takes the member to each of their matches, and shows the rest. */

import { createPlay, get, isApiError, send } from "../shared/api.js";
import { createElement, find, setText } from "../shared/dom.js";
import { vibrate } from "../shared/haptics.js";
import { t } from "../shared/i18n.js";
import { toastError } from "../shared/messages.js";
import { pageData, siteUrl } from "../shared/page.js";
import { ask } from "../shared/questions.js";
import { subscribe } from "../shared/stream.js";
import { isPresent } from "../shared/visibility.js";
import { BracketView } from "./bracket.js";
import { describeOwnPlace, isLive, namesOf, pairingOf } from "./bracket-words.js";
import { RoomClock, TICK_MS } from "./clock.js";
import { setUpDisplay, showContest } from "./contest-display.js";

/** @import {Match, Membership} from "./types.js" */

/**
 * Has the game's page follow a match, or none. An onlooker's play has no seats, and its routes
 * need `?room=` with the play's `room`.
 *
 * @typedef {(play: import("../shared/types.js").Play<any> | null, names: string[]) => void} OpenMatch
 */

/** How long a match that was played out stays up. */
const RESULT_MS = 4000;
const RETRY_MS = 1000;

/** Starts a duel's page as a member of a room. @param {string} code @param {OpenMatch} open */
export function startKnockout(code, open) {
  new Knockout(code, open).start();
}

/** Around a knockout the page is as in any round. Within it, a pause and the bell cover nothing. */
class KnockoutClock extends RoomClock {
  isMatchShown = false;

  get phase() {
    const phase = super.phase;
    const isWithin =
      phase === "paused" || phase === "bell" || (phase === "final" && this.isMatchShown);
    return isWithin ? "running" : phase;
  }
}

class Knockout {
  #code;
  #open;
  #clock = new KnockoutClock();
  #view = new BracketView(find("#bracket"));
  #dialog = /** @type {HTMLDialogElement} */ (find("#between-matches"));
  /** @type {Membership | null} */
  #room = null;
  /** The match on the board. @type {{match: Match, playId: string, isOwn: boolean, closesAt?: number} | null} */
  #shown = null;
  #mayLoadAt = 0;

  /** @param {string} code @param {OpenMatch} open */
  constructor(code, open) {
    this.#code = code;
    this.#open = open;
  }

  start() {
    pageData().unit = "points";
    setUpDisplay();
    this.#open(null, []);
    find(".controls").replaceChildren(find("#knockout-controls"), ...find(".controls").children);
    this.#dialog.oncancel = (event) => event.preventDefault();
    find("#stop-watching").onclick = () => this.#close();
    find("#give-up-match").onclick = () => {
      const path = `/plays/${this.#shown?.playId}/leave`;
      ask("#give-up-question", () => send("POST", path).catch(toastError));
    };
    const path = `/rooms/${encodeURIComponent(this.#code)}/members/me/events`;
    const onRefused = () => location.replace(siteUrl("/join", { code: this.#code }));
    subscribe(path, (room) => this.#onRoom(room), { onRefused });
    setInterval(() => this.#update(), TICK_MS);
  }

  /** @param {Membership} room */
  #onRoom(room) {
    if (room.game !== pageData().game) return location.replace(siteUrl(`/rooms/${room.code}/play`));
    if (!room.me) return location.reload();
    if (room.round !== this.#room?.round) this.#close();
    this.#room = room;
    this.#clock.set(room);
    this.#update();
  }

  #update() {
    const room = this.#room;
    if (!room?.me) return;
    const { id } = room.me;
    const matches = room.bracket?.flat() ?? [];
    const own = matches.find(({ open, players }) => open && players.includes(id));
    const current = matches.find((match) => match.id === this.#shown?.match.id);
    this.#closeIfOver(current, own);
    this.#clock.isMatchShown = Boolean(this.#shown);
    showContest(room, this.#clock);
    if (this.#clock.phase !== "running") return this.#dialog.close();
    if (own && !this.#shown && isPresent()) this.#sit(own, own.came[own.players.indexOf(id)]);
    const isOnBoard = this.#shown && current && (isLive(current) || this.#shown.closesAt);
    find("#give-up-match").hidden = !this.#shown?.isOwn || Boolean(this.#shown.closesAt);
    find("#stop-watching").hidden = this.#shown?.isOwn ?? true;
    if (isOnBoard) this.#dialog.close();
    else this.#showDialog(room, id, own);
  }

  /** @param {Match} [current] The match on the board, as it is now. @param {Match} [own] */
  #closeIfOver(current, own) {
    const shown = this.#shown;
    if (!shown) return;
    if (!current || (own && !shown.isOwn)) return this.#close();
    if (current.open && current.attempt === shown.match.attempt) return;
    const wasPlayedOut = current.ending === "played" || current.draws > shown.match.draws;
    shown.closesAt ??= performance.now() + (wasPlayedOut ? RESULT_MS : 0);
    if (shown.closesAt <= performance.now()) this.#close();
  }

  #close() {
    if (this.#shown) this.#open(null, []);
    this.#shown = null;
    /** @type {HTMLDialogElement} */ (find("#give-up-question")).close();
  }

  /** Takes the member's seat, or finds it again. @param {Match} match @param {boolean} isSeated */
  #sit(match, isSeated) {
    const fields = { game: pageData().game, room: this.#code };
    if (isSeated) this.#load(match, true, () => get(`/plays/${match.play}`));
    else if (!this.#room?.paused) this.#load(match, true, () => createPlay(fields));
  }

  /** @param {Match} match @param {boolean} isOwn @param {() => Promise<any>} fetchPlay */
  async #load(match, isOwn, fetchPlay) {
    if (performance.now() < this.#mayLoadAt) return;
    this.#mayLoadAt = Infinity;
    try {
      const play = await fetchPlay();
      this.#shown = { match, playId: play.id, isOwn };
      this.#mayLoadAt = 0;
      this.#open(play, namesOf(match));
      if (isOwn) vibrate("bump");
    } catch (error) {
      // The stream is about to say what has changed.
      if (!isApiError(error, 403, 404, 409)) toastError(error);
      this.#mayLoadAt = performance.now() + RETRY_MS;
    }
  }

  /** @param {Membership} room @param {number} id @param {Match} [own] */
  #showDialog(room, id, own) {
    const part = (/** @type {string} */ name) => find(`[data-part=${name}]`, this.#dialog);
    const bracket = room.bracket ?? [];
    const isCutShort = room.status === "ended" && !bracket.at(-1)?.[0].ending;
    const [title, detail] = isCutShort
      ? [t("The knockout has ended"), ""]
      : describeOwnPlace(bracket, id, room.paused);
    this.#view.show(room, { ownId: id, isWhole: true });
    setText(part("title"), title);
    setText(part("detail"), detail);
    setText(part("wait"), own?.forfeit_ms ? this.#view.timeUntil(own.forfeit_ms) : "");
    this.#offerWatching(part("live"), own ? [] : bracket.flat().filter(isLive));
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {HTMLElement} list @param {Match[]} matches */
  #offerWatching(list, matches) {
    const shown = JSON.stringify(matches.map(({ play, names }) => [play, names]));
    if (list.dataset.shown === shown) return;
    list.dataset.shown = shown;
    const buttons = matches.map((match) => {
      const label = t("Watch {match}", { match: pairingOf(match) });
      const button = createElement("button", { type: "button", class: "button" }, label);
      const path = `/plays/${match.play}?room=${this.#room?.code}`;
      button.onclick = () => this.#load(match, false, () => get(path));
      return button;
    });
    list.replaceChildren(...buttons);
  }
}
