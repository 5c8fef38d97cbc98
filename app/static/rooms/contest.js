/** Plays a game's page in a room: follows the room, and deals one attempt after another. */

import { knownMode } from "../frame/saves.js";
import { createPlay, isApiError, sleep } from "../shared/api.js";
import { createElement, find, findAll } from "../shared/dom.js";
import { formatScore, t } from "../shared/i18n.js";
import { announce, toast, toastError } from "../shared/messages.js";
import { pageData, siteUrl } from "../shared/page.js";
import { readStored, writeStored } from "../shared/storage.js";
import { subscribe } from "../shared/stream.js";
import { RoomClock, TICK_MS } from "./clock.js";
import { setUpDisplay, showContest } from "./contest-display.js";

/** @import {Game} from "../frame/game.js" */
/** @import {Play} from "../shared/types.js" */

const NEXT_DEAL_MS = 1400;
const RETRY_MS = 1000;

/**
 * Starts a game's page as a member of a room.
 *
 * @param {Game<any>} game @param {string} code @param {Promise<unknown>} [leftoversTried]
 */
export async function startContest(game, code, leftoversTried) {
  const contest = new Contest(game, code);
  game.contest = contest;
  await game.start(leftoversTried);
  contest.start();
}

class Contest {
  #game;
  #code;
  #clock = new RoomClock();
  /** @type {import("./types.js").Membership | null} */
  #room = null;
  /** The round and phase that the page has acted on. */
  #entered = "";
  #isPaused = false;
  #isDealing = false;
  #nextDealTimer = 0;
  /** Settles when the moves of a closed attempt are in. @type {Promise<unknown> | undefined} */
  #drained;

  /** @param {Game<any>} game @param {string} code */
  constructor(game, code) {
    this.#game = game;
    this.#code = code;
  }

  start() {
    setUpDisplay();
    this.#offerGivingUp();
    const path = `/rooms/${encodeURIComponent(this.#code)}/members/me/events`;
    subscribe(path, (room) => this.#onRoom(room), { onRefused: () => this.#goToJoinPage() });
    setInterval(() => this.#update(), TICK_MS);
  }

  /** Opens the member's unfinished attempt or their next, unless one is open. */
  async dealNext() {
    const isDue = () => this.#clock.phase === "running" && this.#game.play?.status !== "playing";
    if (this.#isDealing || !isDue()) return;
    this.#isDealing = true;
    clearTimeout(this.#nextDealTimer);
    // Until the server has the last move, it would answer with the same attempt.
    await Promise.all([this.#drained, this.#game.drained]);
    while (isDue()) {
      try {
        const play = await createPlay({ game: pageData().game, room: this.#code });
        if (isDue()) this.#game.open(play);
      } catch (error) {
        // The stream is about to say that the round is over, or the membership gone.
        if (!isApiError(error, 403, 404, 409)) toastError(error);
        await sleep(RETRY_MS);
      }
    }
    this.#isDealing = false;
  }

  /** @param {Play} play */
  onEnded({ score, room_score }) {
    announce(
      t("{score}. The next deal is coming.", {
        score: formatScore(room_score ?? score, pageData().unit),
      }),
    );
    clearTimeout(this.#nextDealTimer);
    this.#nextDealTimer = setTimeout(() => this.dealNext(), NEXT_DEAL_MS);
  }

  /** @param {import("./types.js").Membership} room */
  #onRoom(room) {
    const before = this.#room;
    const isNewPlan = before && (before.mode !== room.mode || before.variant !== room.variant);
    if (room.game !== pageData().game || !knownMode(room.mode) || isNewPlan)
      return location.replace(siteUrl(`/rooms/${room.code}/play`));
    // The membership may have passed to an account. If it is lost, the new page's stream is refused.
    if (!room.me) return location.reload();
    // It is stored, since the page may have been closed or reloaded when the host renamed them.
    const [knownAs, { id, nickname }] = [readStored("member"), room.me];
    writeStored("member", { id, nickname });
    this.#room = room;
    this.#clock.set(room);
    this.#update();
    if (knownAs?.id === id && knownAs.nickname !== nickname) {
      toast(t("The host has renamed you {nickname}.", { nickname }));
    } else if (before?.round === room.round && before.extra_seconds < room.extra_seconds) {
      toast(t("The host has added time."));
    } else if (before && before.given_back_ms < room.given_back_ms) {
      toast(t("The site was down, and that time has been given back."));
    }
  }

  #update() {
    if (!this.#room) return;
    showContest(this.#room, this.#clock);
    const { phase } = this.#clock;
    // A pause only covers the board. Opening the play again would cost a memory game a repeat.
    const isPaused = phase === "paused";
    const current = `${this.#room.round} ${this.#room.warm_up} ${isPaused ? "running" : phase}`;
    if (current === this.#entered && isPaused === this.#isPaused) return;
    if (current === this.#entered) this.#game.options.onPause?.(isPaused);
    else {
      this.#drained = this.#game.drained ?? this.#drained;
      this.#game.close();
    }
    [this.#entered, this.#isPaused] = [current, isPaused];
    this.dealNext();
  }

  /** Turns New Game into a way out of a hopeless deal, and adds one to a game that has none. */
  #offerGivingUp() {
    const dialog = /** @type {HTMLDialogElement} */ (find("#give-up-attempt"));
    if (!document.querySelector("#menu-items [data-new-game]")) {
      const attributes = { type: "button", class: "button primary", "data-new-game": "" };
      find("#save").before(createElement("button", attributes));
    }
    for (const button of findAll("[data-new-game]")) {
      button.textContent = t("Next deal");
      button.onclick = () => {
        const { play } = this.#game;
        if (play?.status !== "playing") return this.dealNext();
        find("[data-part=confirm]", dialog).onclick = async () => {
          await this.#game.drained;
          await this.#game.giveUp(play.id).catch(toastError);
          this.dealNext();
        };
        dialog.showModal();
      };
    }
  }

  #goToJoinPage() {
    location.replace(siteUrl("/join", { code: this.#code }));
  }
}
