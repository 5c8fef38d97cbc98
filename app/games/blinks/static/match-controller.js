/** The match handling that the game's page, a wall's page and a queueing phone share. */

import { get, send } from "#shared/api.js";
import { setStatus } from "#shared/messages.js";
import { flushOnPageHide } from "#shared/outbox.js";
import { isPresent, onPresenceChange, untilPresent } from "#shared/visibility.js";
import { Match } from "./match.js";
import { announceSequence, clearMatch, cueOf, describeCue, showMatch } from "./match-status.js";

/** @import {Play} from "#shared/types.js" */
/** @import {BlinksView, Direction} from "./lamps.js" */

/**
 * @typedef {object} MatchPage
 * @property {ReturnType<typeof import("./lamp-display.js").createLampDisplay>} lamps
 * @property {() => void} draw Draws the page's own parts. It is called often, since what they
 *   show changes with time alone.
 * @property {(play: Play<BlinksView> | null) => void} [onOpen] Another match, or none, is about
 *   to be shown.
 * @property {(match: Match) => void} [onChange] The server sent a newer copy of the match.
 * @property {boolean} [showsWall] The lamps show a wall's stream, not the match's own frames.
 */

const DRAW_MS = 100;

export class MatchController {
  /** @type {Match | null} */
  match = null;
  /** The players' nicknames, which the page sets. @type {(string | null)[]} */
  names = [];
  #page;
  /** The showing whose sequence was last read out. */
  #announced = "";
  /** The id of the match that is being fetched. @type {string | null} */
  #loading = null;

  /** @param {MatchPage} page */
  constructor(page) {
    this.#page = page;
  }

  get play() {
    return this.match?.play ?? null;
  }

  /** Whether the player has waited long enough to be offered the computer as an opponent. */
  get isHouseOffered() {
    const view = this.play?.view;
    const offerAt = view?.phase === "waiting" ? view.house_offer_at_ms : null;
    return offerAt !== null && Number(this.match?.now()) >= offerAt;
  }

  /** Starts redrawing the page, and following the match whenever the page can be seen. */
  start() {
    flushOnPageHide();
    onPresenceChange(() => this.#connectIfPresent());
    setInterval(() => this.#page.draw(), DRAW_MS);
  }

  /** Follows a match in place of the current one, or none. @param {Play<BlinksView> | null} play */
  open(play) {
    this.#loading = null;
    if (play && play.id === this.play?.id) return this.match?.update(play);
    const { lamps, showsWall, onOpen, onChange } = this.#page;
    this.match?.close();
    if (!play) clearMatch();
    onOpen?.(play);
    // A match that is joined halfway must not sound the lamps that are lit already.
    let isAudible = false;
    /** @param {Match} match */
    const show = (match) => {
      if (!showsWall) lamps.play(match.play.view.frames, match.now, isAudible);
      isAudible = true;
      if (match.play.next_play) this.load(match.play.next_play);
      else onChange?.(match);
    };
    this.match = play && new Match(play, show, () => this.open(null));
    if (play) this.match?.update(play);
    this.#connectIfPresent();
    this.#page.draw();
  }

  /**
   * Fetches a match and opens it, or the latest that followed it. Opens none if this browser has no
   * seat there. Whatever is opened meanwhile wins.
   *
   * @param {string | null} id
   */
  async load(id) {
    if (!id) return this.open(null);
    if (id === this.#loading) return;
    this.#loading = id;
    await untilPresent();
    if (id !== this.#loading) return;
    const play = await get(`/plays/${encodeURIComponent(id)}`).catch(() => null);
    if (id !== this.#loading) return;
    if (play?.next_play) this.load(play.next_play);
    else this.open(play?.game === "blinks" ? play : null);
  }

  /**
   * Sends a step, and lights its window at once. Returns false if it cannot count.
   *
   * @param {number} side A player with one seat may use either side's keys.
   * @param {Direction} direction
   */
  step = (side, direction) => {
    const seats = this.play?.seats ?? [];
    const seat = seats.length === 1 ? seats[0] : side;
    if (!this.match?.step(seat, direction)) return false;
    this.#page.lamps.flash(seat, direction);
    return true;
  };

  /**
   * Gives the free seat to the computer, or asks for a rematch.
   *
   * @param {"house" | "rematch"} action
   */
  async request(action) {
    const { match } = this;
    const play = match && (await send("POST", `/plays/${match.play.id}/${action}`));
    if (match === this.match) this.open(play);
  }

  /** Shows the open match's status line, score, players and arrows. */
  showStatus() {
    if (!this.match) return;
    const { play, now } = this.match;
    showMatch(play, cueOf(play, now()), now(), this.names);
    this.showCue();
  }

  /** Says what to do now, and has the sequence read out when it is shown. */
  showCue() {
    if (!this.match) return;
    const { play, now } = this.match;
    const cue = cueOf(play, now());
    setStatus(describeCue(play, cue, this.names));
    const showing = `${play.id} ${play.view.attempt}`;
    if (cue === "watch" && showing !== this.#announced) {
      this.#announced = showing;
      announceSequence(play);
    }
  }

  /** Whoever reads an ended match is seated in its rematch, so a hidden page must not. */
  #connectIfPresent() {
    if (isPresent()) this.match?.connect();
    else this.match?.disconnect();
  }
}
