/** The controller: six pads, the kit that they sound, and its signals. */

import { createVoices } from "../../memory/voices.js";
import { melody, play } from "../../shared/audio.js";
import { element, find, findAll } from "../../shared/dom.js";
import { recall } from "../../shared/storage.js";
import { KITS } from "./kits.js";

/** @import {Grade, KeyBeatsView} from "./predict.js" */

const SIGNALS = {
  right: { sound: melody([1319, 1568, 2093], "sine", 0.12), seconds: 0.3 },
  wrong: { sound: melody([156, 147, 110, 110], "sawtooth", 0.16), seconds: 0.55 },
};
const SIGNAL_MS = 800;

export const kit = () => KITS[recall("keybeats:drums") ? "drums" : "keys"];

/** @param {number} pad */
export const soundOf = (pad) => kit()[pad].sound;

/** @param {import("../../shared/types.js").Play<KeyBeatsView>} play */
export const stats = ({ view, score }) => ({ Level: view.level, Score: score, Lives: view.lives });

/** @param {HTMLElement} root */
export function createDeck(root) {
  const deck = find(".deck", root);
  const pads = findAll(".pad", root);
  const voices = createVoices(pads, soundOf);
  let silenceSignal = () => {};
  let signalTimer = 0;

  function endSignal() {
    clearTimeout(signalTimer);
    silenceSignal();
    delete deck.dataset.signal;
  }

  function nameSounds() {
    for (const [index, pad] of pads.entries()) {
      find("small", pad).textContent = pad.dataset.name = kit()[index].name;
    }
  }

  nameSounds();
  return {
    pads,
    voices,
    nameSounds,
    endSignal,
    /** @param {"right" | "wrong"} kind */
    signal(kind) {
      endSignal();
      deck.dataset.signal = kind;
      silenceSignal = play(SIGNALS[kind].sound, SIGNALS[kind].seconds);
      signalTimer = setTimeout(endSignal, SIGNAL_MS);
    },
    hush() {
      endSignal();
      voices.hush();
    },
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
