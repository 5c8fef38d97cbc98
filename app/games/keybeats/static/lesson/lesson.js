/** The lesson on holding a note: one pad, tried until it is held right. It makes no move. */

import { find, setText } from "#shared/dom.js";
import { vibrate } from "#shared/haptics.js";
import { t } from "#shared/i18n.js";
import { announce } from "#shared/messages.js";

/** @typedef {"short" | "right" | "long"} Verdict */

/**
 * What a mode's board does for the lesson.
 *
 * @typedef {object} LessonBoard
 * @property {HTMLElement[]} buttons
 * @property {Partial<Record<Verdict, string>> & {task: string}} words
 * @property {() => void} press The lesson's pad went down.
 * @property {(heldMs: number) => void} showHeld Called in each frame while it is down.
 * @property {(heldMs: number) => Verdict} release Shows how it was held, and returns that.
 * @property {() => void} restore Shows the game again.
 */

/** A dance mat's down arrow plays this pad and no other. */
export const LESSON_PAD = 2;

export class HoldLesson {
  isPassed = false;
  #board;
  #card = find("#lesson");
  #button = find("button", this.#card);
  #startsGame;
  #focused = document.querySelector(":focus-visible");
  /** @type {number | null} */
  #pressedAt = null;
  #frame = 0;

  /**
   * @param {LessonBoard} board @param {() => void} onEnd The player skipped it, or went on.
   * @param {boolean} startsGame Whether the game starts then.
   */
  constructor(board, onEnd, startsGame) {
    this.#board = board;
    this.#startsGame = startsGame;
    this.end = onEnd;
    this.#button.onclick = onEnd;
    this.#card.hidden = false;
    this.#card.focus({ preventScroll: true });
    this.#show("task");
  }

  /** Tells whether the lesson took the press. @param {number} pad @param {number} time */
  press(pad, time) {
    if (this.isPassed) return false;
    if (this.#pressedAt !== null) return true;
    if (pad !== LESSON_PAD) {
      this.#say(t("Try the pad with the ring round it."));
      return true;
    }
    this.#pressedAt = time;
    this.#board.press();
    const draw = () => {
      this.#board.showHeld(performance.now() - time);
      this.#frame = requestAnimationFrame(draw);
    };
    draw();
    return true;
  }

  /** @param {number} pad @param {number} time */
  release(pad, time) {
    if (pad !== LESSON_PAD || this.#pressedAt === null) return;
    cancelAnimationFrame(this.#frame);
    const verdict = this.#board.release(time - this.#pressedAt);
    this.#pressedAt = null;
    this.isPassed = verdict === "right";
    if (this.isPassed) vibrate("bump");
    this.#show(verdict);
  }

  close() {
    cancelAnimationFrame(this.#frame);
    const hasFocus = this.#card.contains(document.activeElement);
    this.#card.hidden = true;
    this.#board.buttons[LESSON_PAD].classList.remove("to-hold");
    this.#board.restore();
    if (hasFocus && this.#focused instanceof HTMLElement) this.#focused.focus();
  }

  /** @param {Verdict | "task"} step */
  #show(step) {
    const { buttons, words } = this.#board;
    const titles = {
      task: t("Try a hold"),
      short: t("Too short"),
      long: t("Too long"),
      right: t("Well held"),
    };
    this.#card.dataset.step = step;
    setText(find("h2", this.#card), titles[step]);
    setText(this.#button, !this.isPassed ? t("Skip") : this.#startsGame ? t("Play") : t("Done"));
    this.#button.classList.toggle("primary", this.isPassed);
    buttons[LESSON_PAD].classList.toggle("to-hold", !this.isPassed);
    this.#say(words[step] ?? "", titles[step]);
  }

  /** @param {string} text @param {string} [title] */
  #say(text, title) {
    setText(find("p", this.#card), text);
    const pad = this.isPassed ? null : this.#board.buttons[LESSON_PAD].ariaLabel;
    announce([title, text, pad].filter(Boolean).join("\n"));
  }
}
