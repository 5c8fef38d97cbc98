/**
 * Undo in practice. The rules have no such move, so the game goes on as a fork from an earlier
 * turn. The earlier board shows at once, and slides wait for the fork.
 */

import { isOutOfReach } from "#coach/reach.js";
import { showStats } from "#frame/display.js";
import { isApiError, randomId, request, send, sleep } from "#shared/api.js";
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
  #onFork;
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
   * @param {(fork: Play) => void} onFork Called just before the fork opens.
   */
  constructor(game, board, onFork) {
    this.#game = game;
    this.#board = board;
    this.#onFork = onFork;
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
    if (!play || !allowsUndo(play)) return toast("Only a practice game has undo.");
    if (isOutOfReach()) return toast("Undo needs a connection.");
    const turn = (this.#target ?? play.turn) - 1;
    if (turn < 0) return toast("Nothing to undo.");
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
    const { drained } = this.#game;
    await Promise.race([drained, sleep(MAX_WAIT_MS)]);
    const fields = { game: source.game, fork: { play: source.id, turn } };
    const headers = { "Idempotency-Key": randomId() };
    const fork = await request("POST", "/plays", fields, { headers }).catch(toastError);
    this.#waiting = null;
    // The target is gone if another board was drawn meanwhile.
    if (fork && this.#target === turn) {
      this.#playId = fork.id;
      this.#onFork(fork);
      this.#game.open(fork);
      discard(source, drained);
      for (const action of waiting) action();
    } else {
      this.#target = null;
      this.#show(this.#game.play);
      if (fork) discard(fork);
    }
  }
}

/**
 * Deletes an unfinished play, or every undo would leave one in the player's history.
 *
 * @param {Play} play @param {Promise<unknown>} [stored] Settles when the server has its moves.
 */
async function discard({ id, status }, stored) {
  if (status !== "playing") return;
  await stored;
  forgetOfflineCopy(id);
  await send("DELETE", `/plays/${id}`).catch(
    (error) => isApiError(error, 404) || toastError(error),
  );
}
