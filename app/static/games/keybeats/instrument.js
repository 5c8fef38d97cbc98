/** The controller: six pads, the kit that they sound, and its signals. */

import { createPads } from "../../memory/pads.js";
import { melody } from "../../shared/audio.js";
import { createElement, find } from "../../shared/dom.js";
import { readStored } from "../../shared/storage.js";
import { KITS } from "./kits.js";

/** @import {Grade, KeyBeatsView} from "./predict.js" */

const SUCCESS_SOUND = melody([1319, 1568, 2093], "sine", 0.12);
const MISTAKE_SOUND = melody([156, 147, 110, 110], "sawtooth", 0.16);

const kit = () => KITS[readStored("keybeats:drums") ? "drums" : "keys"];

/** @param {number} pad */
export const soundOf = (pad) => kit()[pad].sound;

/** @param {import("../../shared/types.js").Play<KeyBeatsView>} play */
export const stats = ({ view, score }) => ({ Level: view.level, Score: score, Lives: view.lives });

/** @param {HTMLElement} root */
export function createInstrument(root) {
  const pads = createPads(find(".instrument", root), soundOf);

  function labelSounds() {
    for (const [index, pad] of pads.pads.entries()) {
      find("small", pad).textContent = pad.dataset.name = kit()[index].name;
    }
  }

  labelSounds();
  return {
    ...pads,
    labelSounds,
    signalSuccess: () => pads.signal("right", SUCCESS_SOUND, 300),
    signalMistake: () => pads.signal("wrong", MISTAKE_SOUND, 550),
    /** @param {{grade: Grade, errorMs: number} | null} note */
    showGrade(note) {
      const side =
        note?.errorMs && note.grade !== "perfect" ? (note.errorMs < 0 ? ", early" : ", late") : "";
      const shown = note ? [createElement("b", { class: note.grade }, note.grade + side)] : [];
      find(".grade", root).replaceChildren(...shown);
    },
    /** One mark a note, as long as the note. @param {KeyBeatsView} view @param {number} [done] */
    showNotes({ sequence, beats, position }, done = position) {
      const marks = sequence.map((_, index) => {
        const mark = createElement("i", index < done ? { class: "done" } : {});
        mark.style.flexGrow = String((beats?.[index]?.held_ms ?? 200) + 200);
        return mark;
      });
      find(".notes", root).replaceChildren(...marks);
    },
  };
}
