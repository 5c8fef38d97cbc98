/** The lesson in `rhythm`: a long note's bar fills on the display while its pad is down. */

import { find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { BEAT_MS, REST_MS } from "../predict.js";
import { judgeHold } from "../rhythm-attempt.js";
import { HoldLesson, LESSON_PAD } from "./lesson.js";

const NOTE_MS = 2 * BEAT_MS - REST_MS;
const VIEW = {
  sequence: [LESSON_PAD],
  beats: [{ at_ms: 0, held_ms: NOTE_MS }],
  position: 0,
  level: 1,
  lives: 1,
};

/**
 * @param {import("../instrument.js").Instrument} instrument @param {() => void} showGame
 * @returns {import("./offer.js").Begin}
 */
export const teachOn = (instrument, showGame) => (onEnd, startsGame) => {
  /** @param {number} heldMs */
  const showHeld = (heldMs) =>
    find(".notes i", instrument.element).style.setProperty("--held", `${heldMs / NOTE_MS}`);

  function clear() {
    instrument.showGrade(null);
    instrument.showNotes(VIEW);
  }

  clear();
  instrument.showPhase("listening");
  /** @type {import("./lesson.js").LessonBoard} */
  const board = {
    buttons: instrument.buttons,
    words: {
      task: t("Hold the ringed pad until the bar above is full, then let go."),
      short: t("Try again, and keep the pad down until the bar is full."),
      long: t("Try again, and let go as soon as the bar is full."),
      right: t("In the game, hold each note for as long as you heard it."),
    },
    press() {
      clear();
      instrument.press(LESSON_PAD);
    },
    showHeld,
    release(heldMs) {
      const hold = judgeHold(NOTE_MS, heldMs);
      instrument.release(LESSON_PAD);
      showHeld(heldMs);
      if (hold.grade === "off") return hold.errorMs < 0 ? "short" : "long";
      // Any hold that would earn points will do.
      instrument.showNotes(VIEW, 1, [hold]);
      instrument.signalSuccess();
      return "right";
    },
    restore() {
      instrument.reset();
      showGame();
    },
  };
  return new HoldLesson(board, onEnd, startsGame);
};
