/** The lesson in `song`: a long note waits on the line, and falls while its pad is down. */

import { playSound } from "#shared/audio.js";
import { t } from "#shared/i18n.js";
import { isDropped } from "../song/judge.js";
import { noteSound } from "../song/voices.js";
import { HoldLesson, LESSON_PAD } from "./lesson.js";

const NOTE = { at_ms: 0, length_ms: 1000, pad: LESSON_PAD, pitch: 67 };
const FLUTE = { program: 73, is_drums: false };

/** @param {import("../song/highway.js").Highway} highway @returns {import("./offer.js").Begin} */
export const teachOn = (highway) => (onEnd, startsGame) => {
  const showGame = highway.saveScene();
  let stopSound = () => {};

  const showWaiting = () => highway.draw({ notes: [NOTE], atMs: 0 });

  showWaiting();
  /** @type {import("./lesson.js").LessonBoard} */
  const board = {
    buttons: highway.buttons,
    words: {
      task: t("A note with a tail is long. Hold the ringed pad until the tail is gone."),
      short: t("Try again, and keep the pad down until the tail is gone."),
      right: t("In a song, hold the notes with a tail, and tap the others."),
    },
    press() {
      stopSound = playSound(noteSound(FLUTE, NOTE.pitch, 0.8), NOTE.length_ms / 1000);
    },
    showHeld(atMs) {
      highway.draw({ notes: atMs < NOTE.length_ms ? [NOTE] : [], atMs, holding: [0] });
    },
    release(heldMs) {
      stopSound();
      if (isDropped(NOTE, heldMs)) {
        showWaiting();
        return "short";
      }
      highway.draw({ notes: [], atMs: 0 });
      return "right";
    },
    restore() {
      stopSound();
      showGame();
    },
  };
  return new HoldLesson(board, onEnd, startsGame);
};
