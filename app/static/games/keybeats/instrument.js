/** Draws and sounds the KeyBeats instrument: six pads and a display. */

import { createPads } from "../../memory/pads.js";
import { melody } from "../../shared/audio.js";
import { createElement, find } from "../../shared/dom.js";
import { readStored } from "../../shared/storage.js";
import { KITS } from "./kits.js";
import { REST_MS } from "./predict.js";

/** @import {Grade, KeyBeatsView} from "./predict.js" */

const SUCCESS_SOUND = melody([1319, 1568, 2093], "sine", 0.12);
const MISTAKE_SOUND = melody([156, 147, 110, 110], "sawtooth", 0.16);

const kit = () => KITS[readStored("keybeats:drums") ? "drums" : "keys"];

/** Returns a pad's sound in the chosen kit. @param {number} pad */
export const soundOf = (pad) => kit()[pad].sound;

/** @param {import("../../shared/types.js").Play<KeyBeatsView>} play */
export const stats = ({ view, score }) => ({ Level: view.level, Score: score, Lives: view.lives });

/** @param {HTMLElement} root */
export function createInstrument(root) {
  const pads = createPads(find(".instrument", root), soundOf);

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

  labelSounds();
  return {
    ...pads,
    labelSounds,
    showProgress,
    /** @param {import("../../memory/rounds.js").Phase} phase */
    showPhase(phase) {
      pads.showPhase(phase);
      const canListen = ["ready", "between", "paused"].includes(phase);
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
      const side =
        note?.errorMs && note.grade !== "perfect" ? (note.errorMs < 0 ? ", early" : ", late") : "";
      const shown = note ? [createElement("b", { class: note.grade }, note.grade + side)] : [];
      find(".grade", root).replaceChildren(...shown);
    },
    /**
     * Draws a bar for each note, with the first `done` filled in.
     *
     * @param {KeyBeatsView} view @param {number} [done]
     */
    showNotes({ sequence, beats, position }, done = position) {
      const marks = sequence.map((_, index) => {
        const mark = createElement("i", index < done ? { class: "done" } : {});
        mark.style.flexGrow = String((beats?.[index]?.held_ms ?? REST_MS) + REST_MS);
        return mark;
      });
      find(".notes", root).replaceChildren(...marks);
    },
  };
}
