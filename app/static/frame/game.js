/** A single-player game in the frame: opens plays, passes moves on, and has changes drawn. */

import { createPlay, isApiError, send, waitBriefly } from "../shared/api.js";
import { t } from "../shared/i18n.js";
import { forgetKept, listKept, newKeptKey } from "../shared/kept-moves.js";
import { toast, toastError } from "../shared/messages.js";
import { loadOffline } from "../shared/offline.js";
import { pageData, siteUrl } from "../shared/page.js";
import { checkPlayer } from "../shared/player.js";
import { readAddress, writeAddress } from "./address.js";
import { resolveConflict } from "./conflicts.js";
import { deal, findFirstPlay } from "./dealing.js";
import { setBusy, showMode, showPlayLabel, showStats } from "./display.js";
import { hideResult, showResult, updateResult } from "./result.js";
import { initialMode, knownMode, rememberPlay } from "./saves.js";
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
 * @property {(source: Play<V>, fork: Play<V>) => void} [onFork] The open play is about to go on
 *   as practice, under another id.
 * @property {() => void} [onStarted] The page has opened its first play, or found none.
 * @property {() => void} [onClose] The open play is gone, whether or not another follows.
 * @property {(isPaused: boolean) => void} [onPause] A room's host has paused the round, or goes on.
 * @property {(id: string) => void} [onGivenUp] A play that is not the open one was given up.
 * @property {(error: unknown) => void} [onDealRefused] The server would not deal a new play.
 * @property {() => void} [onNewGame] Replaces `newGame` for the New Game and Play again buttons.
 * @property {(mode: string) => void} [onChooseMode] Replaces `newGame` when another mode is chosen.
 * @property {() => Record<string, unknown>} [newPlayFields] More fields for `POST /plays`.
 * @property {() => V | undefined} [openingView] The chosen variant's, for a deal with no network.
 * @property {(play: Play<V>) => boolean} [restartsItself] If so, the result card takes no focus.
 * @property {(move: Move) => boolean} [isAutomatic] Whether the page makes this move by itself. Such
 *   moves give way to another device's without a question.
 * @property {boolean} [manualStart] Deals only on `newGame`, or for a challenge's link.
 */

/** @template V @typedef {GameHooks<V> & import("./session.js").Prediction<V>} GameOptions */

/** @typedef {{dealNext(): Promise<void>, onEnded(play: Play): void}} Contest */

const RESULT_DELAY_MS = 1100;
const ENDED_ELSEWHERE = t("This game was ended in another tab or on another device.");
const FIND_PRACTICE = t("If it went on as practice, it is under Load Game.");

/** @type {Game<any> | undefined} */
let pageGame;

/** Returns the `Game` that this page's `main.js` made, for `start.js` to start. */
export const getPageGame = () => pageGame;

/** @template V */
export class Game {
  /** The mode of the open play, or else of the next one. */
  mode = "";
  /** Its variant, in a mode that has them. @type {string | null} */
  variant = null;
  lastMoveAt = 0;
  /** True until the page has opened its first play, or found none. */
  isStarting = true;
  /** In a room, this deals the plays and shows their endings. @type {Contest | null} */
  contest = null;
  /** @type {Session<V> | null} */
  #session = null;
  /** @type {((session: Session<V>) => void) | undefined} */
  #sessionWatcher;
  #isBusy = true;
  /** The keys of the kept moves that this page has asked about. @type {Set<string>} */
  #conflictKeys = new Set();
  /** Settles when every conflict so far has an answer. */
  #conflictsResolved = Promise.resolve();

  /** @param {GameOptions<V>} options */
  constructor(options) {
    this.options = options;
    pageGame = this;
  }

  /** The open play, as the page shows it. */
  get play() {
    return this.#session?.play ?? null;
  }

  /** Settles once the open play's moves are stored or refused. */
  get drained() {
    return this.#session?.drained;
  }

  /**
   * Opens the page's first play.
   *
   * @param {Promise<unknown>} [leftoversTried] Earlier pages' moves may change which that is.
   */
  async start(leftoversTried) {
    const address = readAddress();
    this.mode = initialMode(address.mode);
    await this.#whileBusy(async () => {
      await waitBriefly(leftoversTried);
      await this.#conflictsResolved;
      const play = this.play || this.contest ? null : await findFirstPlay(address, this.options);
      if (play) this.open(play);
    });
    this.isStarting = false;
    this.options.onStarted?.();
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

  /**
   * Deals a new play. The open one stays among the unfinished.
   *
   * @param {string} [mode] @param {Record<string, unknown>} [fields] More for `POST /plays`.
   */
  async newGame(mode = this.mode, fields = {}) {
    if (this.contest) return this.contest.dealNext();
    if (this.#isBusy) return;
    await this.#whileBusy(async () => {
      const play = await deal({ mode, ...fields }, this.options);
      const isKept = this.play?.status === "playing" && this.play.turn > 0;
      this.open(play);
      // An offline deal in another mode has a toast of its own.
      if (isKept && play.mode === mode) toast(t("Your last game is kept under Load Game."));
    });
  }

  /** Deals the open play again from its start, with no rank. */
  async practise() {
    if (this.#isBusy || !this.play) return;
    const fields = { game: this.play.game, fork: { play: this.play.id, turn: 0 } };
    const online = () => createPlay(fields);
    await this.#whileBusy(async () => {
      const offline = await loadOffline();
      this.open(await (offline?.withServer(online) ?? online()));
    });
  }

  /** Ends one of the player's plays, and drops its unsent moves. @param {string} id */
  async giveUp(id) {
    const online = () => send("POST", `/plays/${id}/leave`);
    const left = await ((await loadOffline())?.giveUp(online, id) ?? online());
    for (const kept of listKept()) if (kept.playId === id) forgetKept(kept);
    if (id === this.play?.id) this.open(left ?? { ...this.play, status: "over" });
    else this.options.onGivenUp?.(id);
  }

  /**
   * Has the open play's session reported, now and whenever it is drawn.
   *
   * @param {(session: Session<V>) => void} watcher
   */
  watchSession(watcher) {
    this.#sessionWatcher = watcher;
    if (this.#session) watcher(this.#session);
  }

  /** Picks up what has changed elsewhere. */
  refresh() {
    if (this.play?.status === "playing" || this.play?.on_wall) this.#session?.refresh();
  }

  /**
   * Asks about kept moves that lost a race. Returns false if that would interrupt another play.
   *
   * @param {string} key @param {Play} play
   */
  takeConflict(key, play) {
    const isHere = this.isStarting ? play.game === pageData().game : play.id === this.play?.id;
    if (isHere) this.#resolveConflict(key, play.id);
    return isHere;
  }

  /**
   * Shows a play in place of the open one, with any moves that are still kept for it.
   *
   * @param {Play<V>} play @param {boolean} [isJump] Whether it went on elsewhere.
   * @returns {void}
   */
  open(play, isJump = false) {
    if (play.confirmed) return this.open(play.confirmed, isJump);
    if (!knownMode(play.mode) && pageData().allModes?.split(" ").includes(play.mode)) {
      const query = { mode: play.mode, play: play.id, ...(play.room && { room: play.room }) };
      return location.replace(siteUrl(`/play/${play.game}`, query));
    }
    const { onChange, onJump = onChange, onStored } = this.options;
    this.close();
    const session = new Session(play, this.options, {
      onMove: (after, move) => this.#draw(onChange, after, RESULT_DELAY_MS, move),
      onCorrected: (after) => this.#draw(onJump, after, RESULT_DELAY_MS),
      onJump: (after) => {
        if (after.replaced_by) return this.#askAboutReplaced(after);
        this.#draw(onJump, after);
        if (after.status === "over" && !after.room)
          toast(pageData().pageMode ? ENDED_ELSEWHERE : `${ENDED_ELSEWHERE} ${FIND_PRACTICE}`);
      },
      onStored: (stored) => {
        this.#drawStats(stored);
        if (stored.status !== "playing") updateResult(this.options.summary(stored));
        onStored?.(stored);
      },
      onConflict: (key) => this.#resolveConflict(key, play.id),
      onRefused: explainRefusal,
    });
    this.#session = session;
    const kept = listKept().find(({ playId, turn }) => playId === play.id && turn === play.turn);
    if (kept && play.status === "playing") {
      session.resume(kept.moves);
      forgetKept(kept);
    }
    this.mode = play.mode;
    this.variant = play.variant;
    rememberPlay(play);
    showMode(play.mode);
    writeAddress(play.id);
    this.#draw(isJump ? onJump : onChange, session.play);
  }

  /** Closes the open play without ending it. */
  close() {
    this.#session?.close();
    this.#session = null;
    this.options.onClose?.();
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

  /**
   * Asks about one conflict at a time, and opens the play that goes on.
   *
   * @param {string} key @param {string} playId
   * @param {import("../shared/kept-moves.js").KeptMoves} [board] In place of kept moves.
   */
  #resolveConflict(key, playId, board) {
    if (this.#conflictKeys.has(key)) return;
    this.#conflictKeys.add(key);
    this.#conflictsResolved = this.#conflictsResolved
      .then(async () => {
        if (playId === this.play?.id) {
          this.#session?.close();
          hideResult();
        }
        const chosen = await resolveConflict(key, playId, this.options.isAutomatic, board);
        if (chosen.id !== playId) this.open(chosen);
        else if (playId === this.play?.id) this.open(chosen, true);
      })
      .catch(toastError);
  }

  /** Asks which board goes on, after an undo elsewhere. @param {Play<V>} replaced */
  #askAboutReplaced(replaced) {
    const { id, turn, score, view } = replaced;
    // With no move kept, there is still this board to lose.
    const shown = { turn, score, view, status: /** @type {const} */ ("playing") };
    const key = newKeptKey(id);
    this.#resolveConflict(key, id, { key, playId: id, turn, moves: [], at: 0, shown });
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
    if (this.contest) return this.contest.onEnded(play);
    const takeFocus = !(move && this.options.restartsItself?.(play));
    showResult(play, this.options.summary(play), { delayMs, takeFocus, stored: this.drained });
  }

  /** @param {Play<V>} play */
  #drawStats(play) {
    showStats(this.options.stats(play));
    showPlayLabel(play);
    if (this.#session) this.#sessionWatcher?.(this.#session);
  }
}

/** Tells the player why the server refused a move. @param {unknown} error */
async function explainRefusal(error) {
  // A move is 404 for anybody but its player, and then the check reloads the page.
  if (isApiError(error, 404)) await checkPlayer();
  toastError(error);
}
