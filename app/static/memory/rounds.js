/**
 * The state machine of a memory game: show a round, listen to the answer, and go on. No DOM.
 *
 *     open → paused → between → (ready) → showing → listening → between, or ended
 *
 * A mistake leads back to `ready` or `showing`, and `pause` back to `paused`.
 */

import { t } from "../shared/i18n.js";

/** @import {Move, Play} from "../shared/types.js" */
/** @typedef {{sequence: number[], position: number}} RoundView */

/**
 * - `idle`: no play is open.
 * - `between`: waiting for the server's next round, or for a pad to be released.
 * - `ready`: waiting for `requestShow`.
 *
 * @typedef {"idle" | "paused" | "between" | "ready" | "showing" | "listening" | "ended"} Phase
 */

/**
 * Why a phase was entered. Pages choose their words and sounds by it.
 *
 * @typedef {"opened" | "challenge" | "jumped" | "closed" | "interrupted" | "resumed" | "requested"
 *   | "shown" | "pressed" | "completed" | "mistake" | "unfinished" | "warned" | "stalled"
 *   | "reconnected"} Reason
 */

/**
 * @template V
 * @typedef {object} RoundOptions
 * @property {{play: Play<V> | null, move(move: Move): unknown}} game
 * @property {(view: V) => number} countMistakes Any number that rises with each mistake.
 * @property {(play: Play<V>) => boolean} isAutomatic Whether rounds show without `requestShow`.
 * @property {(play: Play<V>) => boolean} [isAdding] Whether the player, and not the server, is now
 *   to add the next step.
 * @property {() => boolean} isBlocked Whether the player cannot see the board.
 * @property {() => boolean} isPadDown A round does not begin under a held pad.
 * @property {(play: Play<V>, isFirstShowing: boolean) => boolean} wasShown Whether the round may
 *   have been seen on another page. `isFirstShowing` is true once after each `open`.
 * @property {(play: Play<V>) => boolean} canAnswerWait Whether the answer can go on after a break.
 *   One against the clock cannot.
 * @property {(play: Play<V>, choices: {onShow(): void, onAnswer?(): void}) => () => void}
 *   confirmRepeat Asks before a repeat that puts the rank at stake, and returns a function that
 *   withdraws the question.
 * @property {(phase: Phase, reason: Reason, move?: Move) => void} onEnter
 * @property {(play: Play<V>, reason: Reason, report: {onShown(): void, onEnd(): void}) => () =>
 *   void} playRound Starts showing the round, and returns a function that stops it.
 */

/** After a longer wait for the server, the player may have looked away. */
export const MAX_WAIT_MS = 3000;
export const WAITING = t("Waiting for the next round. Your game is kept.");

/** @param {RoundView} view */
const isComplete = ({ sequence, position }) => position === sequence.length;

/**
 * Tells whether the server's view is the round after a completed one. For `Game`'s `isExtension`.
 *
 * @param {RoundView} predicted @param {RoundView} stored
 */
export const isNextRound = (predicted, stored) =>
  isComplete(predicted) && stored.sequence.length > predicted.sequence.length;

/**
 * Returns how many free repeats a play has after one more, for a game's `predict`.
 *
 * @param {Play} play
 */
export const spendRepeat = ({ repeats_left }) => Math.max(0, (repeats_left ?? 0) - 1);

/** @template {RoundView} V */
export class RoundMachine {
  /** @type {Phase} */
  phase = "idle";
  /** @type {Reason} */
  #reason = "closed";
  #options;
  #mistakes = 0;
  #isFirstShowing = true;
  /** Whether any of the round was shown since the last press. */
  #wasShown = false;
  #isRequested = false;
  /** When the wait for the server's next round began. @type {number | null} */
  #waitingSince = null;
  /** Whether the round came so late that it waits for `requestShow`. */
  #isHeld = false;
  #cancel = () => {};

  /** @param {RoundOptions<V>} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * Starts on the game's current play.
   *
   * @param {"challenge" | "jumped" | "unfinished"} [holdReason] If given, the round waits for `requestShow`.
   */
  open(holdReason) {
    const { status, view } = this.#play;
    this.#mistakes = this.#options.countMistakes(view);
    this.#isFirstShowing = true;
    this.#wasShown = this.#isRequested = this.#isHeld = false;
    this.#waitingSince = null;
    if (status !== "playing") return this.#enter("ended", "opened");
    if (holdReason) return this.#enter("ready", holdReason);
    this.#enter("paused", "opened");
    // Resuming may make a move, which must not happen while the caller is drawing the play.
    queueMicrotask(() => this.resume());
  }

  /** Stops everything, and lets go of the play. */
  close() {
    this.#enter("idle", "closed");
  }

  /** Interrupts the round, if one is under way. */
  pause() {
    if (!["between", "showing", "listening"].includes(this.phase)) return;
    this.#enter("paused", "interrupted");
  }

  /** Interrupts the round for a dialog. An answer that can wait goes on later, with no repeat. */
  pauseForDialog() {
    if (this.phase !== "listening" || !this.#options.canAnswerWait(this.#play)) this.pause();
  }

  /** Goes on after `pause`, if the player can see the board. */
  resume() {
    if (this.phase !== "paused" || this.#options.isBlocked()) return;
    this.#enter("between", this.#awaitsServer() ? "stalled" : "resumed");
    this.advance();
  }

  /** Asks for the round to be shown. A request that comes too early is kept. */
  requestShow() {
    this.resume();
    if (this.#options.isBlocked()) return;
    this.#isRequested = this.phase === "between" || this.phase === "ready";
    this.advance();
  }

  /** Begins the next round if nothing holds it up. Call it on a server answer, and on a release. */
  advance() {
    const { isAutomatic, isPadDown } = this.#options;
    this.#noteArrival();
    if (this.phase === "between" && !this.#awaitsServer()) {
      if (this.#isHeld) this.#enter("ready", "reconnected");
      else if (!isAutomatic(this.#play)) this.#enter("ready", this.#reason);
      else if (!isPadDown()) this.#show(this.#reason);
    }
    if (this.phase === "ready" && this.#isRequested && !isPadDown()) this.#show("requested");
  }

  /**
   * Goes to the phase that follows a move. Call it once the play has the move.
   *
   * @param {Move} move
   */
  onMove(move) {
    if (move.again) return;
    const play = this.#play;
    const mistakes = this.#options.countMistakes(play.view);
    const isMistake = mistakes > this.#mistakes;
    this.#mistakes = mistakes;
    this.#wasShown = false;
    if (play.status !== "playing") this.#enter("ended", isMistake ? "mistake" : "completed", move);
    else if (this.#awaitsServer()) this.#enter("between", "completed", move);
    else if (!isMistake && !play.view.position) {
      // Practice has its next round already, so no answer from the server will begin it.
      this.#enter("between", "completed", move);
      queueMicrotask(() => this.advance());
    } else if (!isMistake) this.#enter("listening", "pressed", move);
    else if (this.#options.isAutomatic(play)) this.#show("mistake");
    else this.#enter("ready", "mistake", move);
  }

  /**
   * Calls `callback` after `ms`, unless the phase changes first.
   *
   * @param {number} ms @param {() => void} callback
   */
  setTimer(ms, callback) {
    const timer = setTimeout(callback, ms);
    this.#cancel = () => clearTimeout(timer);
  }

  /** Cancels the current phase's timer or playback. */
  cancel() {
    this.#cancel();
    this.#cancel = () => {};
  }

  get #play() {
    return /** @type {Play<V>} */ (this.#options.game.play);
  }

  /** Tells whether the round is complete, and the next must come from the server. */
  #awaitsServer() {
    return isComplete(this.#play.view) && !this.#options.isAdding?.(this.#play);
  }

  /** Holds a round back that was long in coming. A wall shows it by itself, and cannot wait. */
  #noteArrival() {
    const { play } = this.#options.game;
    if (!play || this.#waitingSince === null || this.#awaitsServer()) return;
    this.#isHeld = Date.now() - this.#waitingSince >= MAX_WAIT_MS && !play.on_wall;
    this.#waitingSince = null;
    if (this.#isHeld) this.#isRequested = false;
  }

  /** @param {Reason} reason @param {boolean} [isConfirmed] */
  #show(reason, isConfirmed = false) {
    const { game, isBlocked, wasShown, playRound } = this.#options;
    if (isBlocked()) return this.#enter("paused", "interrupted");
    if (this.#options.isAdding?.(this.#play)) {
      this.#isRequested = false;
      return this.#enter("listening", "resumed");
    }
    const { view, ranked, room, repeats_left } = this.#play;
    const isRepeat =
      this.#wasShown || view.position > 0 || wasShown(this.#play, this.#isFirstShowing);
    const isRankAtStake = (ranked || room) && repeats_left !== null && repeats_left <= 1;
    if (isRepeat && isRankAtStake && !isConfirmed) return this.#askAboutRepeat();
    this.#wasShown = this.#isFirstShowing = this.#isRequested = this.#isHeld = false;
    this.#enter("showing", reason);
    // The server counts repeats, and starts the answer over.
    if (isRepeat) game.move({ again: true });
    this.#cancel = playRound(this.#play, reason, {
      onShown: () => {
        this.#wasShown = true;
      },
      onEnd: () => this.#enter("listening", "shown"),
    });
  }

  #askAboutRepeat() {
    const { canAnswerWait, confirmRepeat } = this.#options;
    this.#wasShown = true;
    this.#isFirstShowing = this.#isRequested = false;
    this.#enter("ready", "warned");
    this.#cancel = confirmRepeat(this.#play, {
      onShow: () => this.#show("requested", true),
      ...(canAnswerWait(this.#play) && { onAnswer: () => this.#enter("listening", "resumed") }),
    });
  }

  /** @param {Phase} phase @param {Reason} reason @param {Move} [move] */
  #enter(phase, reason, move) {
    this.cancel();
    this.phase = phase;
    this.#reason = reason;
    this.#options.onEnter(phase, reason, move);
    if (phase !== "between" || !this.#awaitsServer()) return;
    this.#waitingSince ??= Date.now();
    if (reason !== "completed") return;
    this.setTimer(MAX_WAIT_MS, () => this.#awaitsServer() && this.#enter(phase, "stalled"));
  }
}
