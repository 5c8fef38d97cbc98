/** Decides when a player gets the lesson on holding a note, and loads it then. */

import { onPlayShown } from "#frame/display.js";
import { t } from "#shared/i18n.js";
import { toast } from "#shared/messages.js";
import { playerTag } from "#shared/page.js";
import { readStored, writeStored } from "#shared/storage.js";

/** @import {HoldLesson} from "./lesson.js" */
/** @typedef {(onEnd: () => void, startsGame: boolean) => HoldLesson} Begin */

export class LessonOffer {
  /** The lesson that has the pads. @type {HoldLesson | null} */
  current = null;
  #mode;
  #load;
  /** @type {Promise<Begin | null> | null} */
  #loading = null;
  #isSeen = false;

  /** @param {string} mode Each has its own way to hold. @param {() => Promise<Begin>} load */
  constructor(mode, load) {
    this.#mode = mode;
    this.#load = load;
    // A new browser has no player until its first deal, which may follow the lesson.
    onPlayShown(() => this.#remember());
  }

  /**
   * Starts the game, after the lesson if that is due. A second call skips the lesson.
   *
   * @param {() => void} startGame @param {boolean} mayTeach Whether the game can wait for it.
   */
  start(startGame, mayTeach) {
    if (this.current) return this.current.end();
    const isDue = mayTeach && !this.#loading && !this.#isSeen && !readStored(this.#key);
    if (isDue) return void this.open(startGame);
    this.close();
    startGame();
  }

  /** Opens the lesson. @param {() => void} [startGame] Follows it, also if it cannot be loaded. */
  async open(startGame) {
    this.close();
    const loading = this.#load().catch(() => null);
    this.#loading = loading;
    const begin = await loading;
    if (loading !== this.#loading) return;
    this.#loading = null;
    if (!begin) return startGame ? startGame() : toast(t("The lesson could not be loaded."));
    this.current = begin(() => {
      this.#isSeen = true;
      this.#remember();
      this.close();
      startGame?.();
    }, Boolean(startGame));
  }

  /** Gives the board back to the game. A lesson that is cut short like this is still due. */
  close() {
    this.current?.close();
    this.current = this.#loading = null;
  }

  get #key() {
    return `keybeats:hold-lesson:${this.#mode}:${playerTag()}`;
  }

  #remember() {
    if (this.#isSeen && playerTag() !== "none" && !readStored(this.#key))
      writeStored(this.#key, true);
  }
}
