/**
 * Undo in practice. The rules have no such move, so the game goes on as a fork from an earlier
 * turn. The earlier board shows at once, and slides wait for the fork. The fork replaces its
 * source, unless another device has played on in that.
 */

import { isOutOfReach } from "#coach/reach.js";
import { showStats } from "#frame/display.js";
import { randomId, request, sleep } from "#shared/api.js";
import { t } from "#shared/i18n.js";
import { toast, toastError } from "#shared/messages.js";
import { forgetOfflineCopy } from "#shared/offline.js";

/** @import {Move, Play} from "#shared/types.js" */

/** Undos that follow each other sooner than this share one fork. */
const QUIET_MS = 350;
const MAX_WAIT_MS = 4000;
const BOARDS_KEPT = 200;

/** @param {Play | null} play */
export const allowsUndo = (play) =>
  play?.unranked_reason === "practice" && !play.room && play.status !== "over";

export class PracticeUndo {
  #game;
  #board;
  /** The open play as it was, by turn. @type {Map<number, Play>} */
  #earlier = new Map();
  #playId = "";
  /** The turn to go back to, until the fork has opened. @type {number | null} */
  #target = null;
  /** What the player did since the fork was asked for. @type {(() => void)[] | null} */
  #waiting = null;
  #timer = 0;

  /**
   * @param {import("#frame/game.js").Game<any>} game
   * @param {import("#shared/types.js").Board<any>} board
   */
  constructor(game, board) {
    this.#game = game;
    this.#board = board;
  }

  /** Notes a play that the game has drawn. @param {Play} play @param {Move} [move] */
  note(play, move) {
    const isOwnFork = this.#target === play.turn && this.#playId === play.id;
    if (!move && !isOwnFork) this.#earlier.clear();
    this.#playId = play.id;
    this.#target = null;
    this.#earlier.set(play.turn, play).delete(play.turn - BOARDS_KEPT);
  }

  undo() {
    if (this.#waiting) return void this.#waiting.push(() => this.undo());
    const { play } = this.#game;
    if (!play || !allowsUndo(play)) return toast(t("Only a practice game has undo."));
    if (isOutOfReach()) return toast(t("Undo needs a connection."));
    const turn = (this.#target ?? play.turn) - 1;
    if (turn < 0) return toast(t("Nothing to undo."));
    this.#target = turn;
    this.#show(this.#earlier.get(turn));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fork(), this.#earlier.has(turn) ? QUIET_MS : 0);
  }

  /** Runs an action now, or else once the undo under way is through. @param {() => void} action */
  whenReady(action) {
    this.#fork();
    if (this.#waiting) this.#waiting.push(action);
    else action();
  }

  /** @param {Play | null} [play] */
  #show(play) {
    if (!play) return;
    this.#board.show(play);
    showStats(this.#board.stats(play));
  }

  async #fork() {
    const [source, turn] = [this.#game.play, this.#target];
    if (!source || turn === null || this.#waiting) return;
    /** @type {(() => void)[]} */
    const waiting = [];
    this.#waiting = waiting;
    await Promise.race([this.#game.drained, sleep(MAX_WAIT_MS)]);
    const fields = {
      game: source.game,
      fork: { play: source.id, turn, replaces_turn: source.turn },
    };
    const headers = { "Idempotency-Key": randomId() };
    const fork = await request("POST", "/plays", fields, { headers }).catch(toastError);
    this.#waiting = null;
    // The target is gone if another board was drawn meanwhile.
    if (fork && this.#target === turn) {
      this.#playId = fork.id;
      this.#game.open(fork);
      forgetOfflineCopy(source.id);
      for (const action of waiting) action();
    } else {
      this.#target = null;
      this.#show(this.#game.play);
    }
  }
}
