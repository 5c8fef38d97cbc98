/** A single-player game in the frame: opens plays, passes moves on, and has changes drawn. */

import { createPlay, isApiError, send } from "../shared/api.js";
import { toast, toastError } from "../shared/messages.js";
import { sendLeftoverMoves } from "../shared/outbox.js";
import { loginUrl, pageData } from "../shared/page.js";
import { readStored } from "../shared/storage.js";
import { readAddress, writeAddress } from "./address.js";
import { confirmAbandon, confirmReplaceSave } from "./dialogs.js";
import { setBusy, showMode, showPlayLabel, showStats } from "./display.js";
import { hideResult, showResult } from "./result.js";
import {
  findPlay,
  findSave,
  findUnfinished,
  initialMode,
  load,
  rememberPlay,
  save,
} from "./saves.js";
import { Session } from "./session.js";

/** @import {Move, Play} from "../shared/types.js" */

/**
 * @template V
 * @typedef {object} GameHooks
 * @property {(play: Play<V>, move?: Move) => void} onChange Draws the play. With a move, it is that
 *   move's result. Without one, it may be any position.
 * @property {(play: Play<V>) => Record<string, string | number>} stats For the score strip.
 * @property {(play: Play<V>) => import("./result.js").Summary} summary For the result card.
 * @property {(play: Play<V>) => void} [onJump] Replaces `onChange` when the server's play is not
 *   the one shown. It must make no move, or two open pages would answer each other for ever.
 * @property {(play: Play<V>) => void} [onStored] The server stored the moves as predicted.
 * @property {() => void} [onNewGame] Replaces `newGame` for the New Game and Play again buttons.
 * @property {() => Record<string, unknown>} [newPlayFields] More fields for `POST /plays`.
 * @property {(play: Play<V>) => boolean} [restartsItself] If so, the result card takes no focus.
 * @property {boolean} [manualStart] Deals only on `newGame`, and gives up a play without asking.
 */

/** @template V @typedef {GameHooks<V> & import("./session.js").Prediction<V>} GameOptions */

const RESULT_DELAY_MS = 1100;

/** @type {Game<any> | undefined} */
let pageGame;

/** Returns the `Game` that this page's `main.js` made, for `start.js` to start. */
export const getPageGame = () => pageGame;

/** @template V */
export class Game {
  /** The mode of the open play, or else of the next one. */
  mode = "";
  lastMoveAt = 0;
  /** @type {Session<V> | null} */
  #session = null;
  #isBusy = true;
  /** The id of the save that the player has agreed to replace. */
  #replaceableSave = "";

  /** @param {GameOptions<V>} options */
  constructor(options) {
    this.options = options;
    pageGame = this;
  }

  /** The open play, as the page shows it. */
  get play() {
    return this.#session?.play ?? null;
  }

  /** Opens the play that the address names, or else an unfinished one, or else a new one. */
  start() {
    const address = readAddress();
    this.mode = initialMode(address.mode);
    return this.#whileBusy(async () => {
      await sendLeftoverMoves();
      const { rival, daily, then } = address;
      let play = await findPlay(address.play);
      if (rival !== undefined || daily !== undefined) {
        const fields = rival === undefined ? { daily: true } : { rival };
        play ??= await this.#deal(fields).catch(toastError);
      }
      if (then === "load") play = (await load()) ?? play;
      if (!play && !this.options.manualStart) {
        play = await findUnfinished(address.mode && this.mode);
        play ??= await this.#deal({ mode: this.mode });
      }
      if (play) this.#open(play);
      if (then === "save") await save(play);
    });
  }

  /**
   * Makes a move. Returns false if there is no play, or the move is forbidden.
   *
   * @param {Move} move
   */
  move(move) {
    this.lastMoveAt = performance.now();
    return this.#session?.move(move) ?? false;
  }

  /** Deals a new play. Asks first if that would end or replace another. @param {string} [mode] */
  async newGame(mode = this.mode) {
    if (this.#isBusy) return;
    await this.#whileBusy(async () => {
      await this.#session?.drained;
      const saved = await findSave();
      if (!(await this.#confirmNewGame(saved))) return;
      const old = this.play;
      this.#open(await this.#deal({ mode }));
      if (old?.status === "playing" && old.id !== saved?.id && !old.daily) {
        send("POST", `/plays/${old.id}/leave`).catch(() => {});
      }
    });
  }

  /** Opens the account's saved play. */
  async loadSave() {
    await this.#session?.drained;
    const saved = await load();
    this.#replaceableSave = "";
    if (saved) this.#open(saved);
  }

  /** Picks up moves that were made on another device. */
  refresh() {
    if (this.play?.status === "playing") this.#session?.refresh();
  }

  /** Closes the open play without ending it. */
  close() {
    this.#session?.close();
    this.#session = null;
    hideResult();
    showPlayLabel(null);
    writeAddress(null);
  }

  /**
   * Runs a task with the board marked busy, and shows its error.
   *
   * @param {() => Promise<void>} task
   */
  async #whileBusy(task) {
    this.#isBusy = true;
    setBusy(true);
    await task().catch(toastError);
    this.#isBusy = false;
    setBusy(false);
  }

  /** @param {Record<string, unknown>} fields @returns {Promise<any>} */
  async #deal(fields) {
    const wall = readStored(`wall:${readAddress().wall}`);
    const basics = { game: pageData().game, ...fields, ...(wall && { wall }) };
    try {
      return await createPlay({ ...basics, ...this.options.newPlayFields?.() });
    } catch (error) {
      // A picture that was chosen long ago may have expired.
      if (isApiError(error, 422) && error.code === "no_such_picture") return createPlay(basics);
      throw error;
    }
  }

  /** @param {Play | null} saved */
  async #confirmNewGame(saved) {
    if (!saved || saved.id === this.#replaceableSave) {
      return this.options.manualStart || confirmAbandon(this.play);
    }
    const isConfirmed = await confirmReplaceSave();
    if (isConfirmed) this.#replaceableSave = saved.id;
    return isConfirmed;
  }

  /** @param {Play<V>} play */
  #open(play) {
    const { onChange, onJump = onChange, onStored } = this.options;
    this.close();
    this.#session = new Session(play, this.options, {
      onMove: (after, move) => this.#draw(onChange, after, RESULT_DELAY_MS, move),
      onCorrected: (after) => this.#draw(onJump, after, RESULT_DELAY_MS),
      onJump: (after) => this.#draw(onJump, after),
      onStored: (stored) => {
        this.#drawStats(stored);
        onStored?.(stored);
      },
      onRefused: explainRefusal,
    });
    this.mode = play.mode;
    rememberPlay(play);
    showMode(play.mode);
    writeAddress(play.id);
    this.#draw(onChange, play);
  }

  /**
   * Draws the board and the score, and opens the result card if the play has ended.
   *
   * @param {GameHooks<V>["onChange"]} drawBoard @param {Play<V>} play
   * @param {number} [delayMs] Before the card opens. @param {Move} [move]
   */
  #draw(drawBoard, play, delayMs = 0, move) {
    drawBoard.call(this.options, play, move);
    this.#drawStats(play);
    if (play.status === "playing") return hideResult();
    const takeFocus = !(move && this.options.restartsItself?.(play));
    const stored = this.#session?.drained;
    showResult(play, this.options.summary(play), { delayMs, takeFocus, stored });
  }

  /** @param {Play<V>} play */
  #drawStats(play) {
    showStats(this.options.stats(play));
    showPlayLabel(play);
  }
}

/** Tells the player why the server refused a move. @param {unknown} error */
function explainRefusal(error) {
  if (isApiError(error, 409)) {
    toast("This game went on in another window. Here is where it stands.");
  } else if (isApiError(error, 404)) {
    toast("You were logged out.", { href: loginUrl(), label: "Log in to play on" });
  } else toastError(error);
}
