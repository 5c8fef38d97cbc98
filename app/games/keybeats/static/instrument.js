/** Draws and sounds the KeyBeats instrument: six pads and a display. */

import { createPads } from "#memory/pads.js";
import { melody } from "#shared/audio.js";
import { createElement, find, findAll } from "#shared/dom.js";
import { t, tc } from "#shared/i18n.js";
import { readStored } from "#shared/storage.js";
import { KITS } from "./kits.js";
import { REST_MS } from "./predict.js";

/** @import {Grade, KeyBeatsView} from "./predict.js" */
/** @import {Hold} from "./rhythm-attempt.js" */
/** @typedef {ReturnType<typeof createInstrument>} Instrument */

const SUCCESS_SOUND = melody([1319, 1568, 2093], "sine", 0.12);
const MISTAKE_SOUND = melody([156, 147, 110, 110], "sawtooth", 0.16);

/** A hold's words and mark, by its grade: when it was too short, and when too long. */
const HOLD_LABELS = {
  right: { words: [t("Held right"), t("Held right")], marks: "✓✓" },
  near: { words: [t("A little short"), t("A little long")], marks: "‹›" },
  off: { words: [t("Too short"), t("Too long")], marks: "«»" },
};

/** @param {Hold} hold */
function labelHold({ grade, errorMs }) {
  const side = Number(errorMs > 0);
  return { words: HOLD_LABELS[grade].words[side], mark: HOLD_LABELS[grade].marks[side] };
}

const GRADE_LABELS = {
  perfect: tc("grade", "perfect"),
  great: tc("grade", "great"),
  good: tc("grade", "good"),
  miss: tc("grade", "miss"),
};

/** @param {{grade: Grade, errorMs: number}} note */
function labelGrade(note) {
  const grade = GRADE_LABELS[note.grade];
  if (!note.errorMs || note.grade === "perfect") return grade;
  return note.errorMs < 0 ? t("{grade}, early", { grade }) : t("{grade}, late", { grade });
}

const kit = () => KITS[readStored("keybeats:drums") ? "drums" : "keys"];

/** Returns a pad's sound in the chosen kit. @param {number} pad */
export const soundOf = (pad) => kit()[pad].sound;

/** @param {import("#shared/types.js").Play<KeyBeatsView>} play */
export const stats = ({ view, score }) => ({
  [t("Level")]: view.level,
  [t("Score")]: score,
  [t("Lives")]: view.lives,
});

/** @param {HTMLElement} root */
export function createInstrument(root) {
  const element = find(".instrument", root);
  const pads = createPads(element, soundOf);

  /** Writes the name of its sound on each pad. */
  function labelSounds() {
    for (const [index, pad] of pads.buttons.entries()) {
      find("small", pad).textContent = pad.dataset.name = kit()[index].name;
    }
  }

  /** Shows how much of the sequence has been played. @param {number} fraction */
  function showProgress(fraction) {
    /** @type {HTMLProgressElement} */ (find("#progress", root)).value = fraction;
  }

  /** Says how a note was held, or with null clears that. @param {Hold | null} hold */
  function showHold(hold) {
    const text = hold && `${labelHold(hold).words} +${hold.points}`;
    const shown = hold && text ? [createElement("span", { class: hold.grade }, text)] : [];
    find(".hold", root).replaceChildren(...shown);
  }

  labelSounds();
  return {
    ...pads,
    element,
    showHold,
    /** Lights and sounds a pad for a moment. @param {number} pad */
    tap(pad) {
      pads.press(pad);
      pads.release(pad);
    },
    /** Lights one of the pulse's four lamps. @param {number} beat @param {boolean} isLit */
    showBeat(beat, isLit) {
      findAll(".pulse i", root)[beat].classList.toggle("on", isLit);
    },
    labelSounds,
    showProgress,
    /** @param {import("#memory/rounds.js").Phase} phase */
    showPhase(phase) {
      pads.showPhase(phase);
      const canListen = ["ready", "between", "paused", "ended"].includes(phase);
      find("#listen", root).setAttribute("aria-disabled", String(!canListen));
      if (phase === "ready") showProgress(0);
    },
    signalSuccess: () => pads.signal("right", SUCCESS_SOUND, 300),
    signalMistake: () => pads.signal("wrong", MISTAKE_SOUND, 550),
    /**
     * Shows a note's grade, or with null clears it.
     *
     * @param {{grade: Grade, errorMs: number} | null} note
     */
    showGrade(note) {
      const shown = note ? [createElement("b", { class: note.grade }, labelGrade(note))] : [];
      find(".grade", root).replaceChildren(...shown);
      if (!note || note.grade === "miss") showHold(null);
    },
    /**
     * Draws a bar for each note, with the first `done` filled in and marked by their holds.
     *
     * @param {KeyBeatsView} view @param {number} [done] @param {Hold[]} [holds]
     */
    showNotes({ sequence, beats, position }, done = position, holds = []) {
      element.classList.toggle("timed", Boolean(beats));
      const marks = sequence.map((_, index) => {
        const mark = createElement("i", index < done ? { class: "done" } : {});
        if (holds[index]) {
          mark.classList.add(holds[index].grade);
          mark.textContent = labelHold(holds[index]).mark;
        }
        mark.style.flexGrow = String((beats?.[index]?.held_ms ?? REST_MS) + REST_MS);
        return mark;
      });
      find(".notes", root).replaceChildren(...marks);
    },
  };
}
