/** The controller: six pads, the kit that they sound, and its signals. */

import { createVoices } from "../../memory/voices.js";
import { melody } from "../../shared/audio.js";
import { element, find } from "../../shared/dom.js";
import { recall } from "../../shared/storage.js";
import { KITS } from "./kits.js";

/** @import {Grade, KeyBeatsView} from "./predict.js" */

const CHEER = melody([1319, 1568, 2093], "sine", 0.12);
const GROAN = melody([156, 147, 110, 110], "sawtooth", 0.16);

const kit = () => KITS[recall("keybeats:drums") ? "drums" : "keys"];

/** @param {number} pad */
export const soundOf = (pad) => kit()[pad].sound;

/** @param {import("../../shared/types.js").Play<KeyBeatsView>} play */
export const stats = ({ view, score }) => ({ Level: view.level, Score: score, Lives: view.lives });

/** @param {HTMLElement} root */
export function createDeck(root) {
  const voices = createVoices(find(".deck", root), soundOf);

  function nameSounds() {
    for (const [index, pad] of voices.pads.entries()) {
      find("small", pad).textContent = pad.dataset.name = kit()[index].name;
    }
  }

  nameSounds();
  return {
    ...voices,
    nameSounds,
    cheer: () => voices.signal("right", CHEER, 300),
    groan: () => voices.signal("wrong", GROAN, 550),
    /** @param {{grade: Grade, errorMs: number} | null} note */
    showGrade(note) {
      const side =
        note?.errorMs && note.grade !== "perfect" ? (note.errorMs < 0 ? ", early" : ", late") : "";
      const shown = note ? [element("b", { class: note.grade }, note.grade + side)] : [];
      find(".grade", root).replaceChildren(...shown);
    },
    /** One mark a note, as long as the note. @param {KeyBeatsView} view @param {number} [done] */
    showNotes({ sequence, beats, position }, done = position) {
      const marks = sequence.map((_, index) => {
        const mark = element("i", index < done ? { class: "done" } : {});
        mark.style.flexGrow = String((beats?.[index]?.held_ms ?? 200) + 200);
        return mark;
      });
      find(".notes", root).replaceChildren(...marks);
    },
  };
}
