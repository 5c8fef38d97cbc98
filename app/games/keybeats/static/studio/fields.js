/** The fields that hold a draft's title, tempo, bars, instrument, scale and ready beat. */

import { randomId } from "#shared/api.js";
import { createElement, find, findAll } from "#shared/dom.js";
import { INSTRUMENTS, READY_BEATS, SCALES } from "./choices.js";
import {
  beatOf,
  MAX_BARS,
  MAX_BPM,
  MAX_TITLE_LENGTH,
  MIN_BPM,
  setBars,
  setBeat,
  setTempo,
  setTitle,
} from "./draft.js";

/** @import {Draft} from "./draft.js" */

/** @param {string} id @returns {HTMLInputElement} */
const field = (id) => find(`#${id}`);

/** @param {string} id @param {[label: string, value: string | number][]} options */
function addOptions(id, options) {
  field(id).append(
    ...options.map(([label, value]) => createElement("option", { value: String(value) }, label)),
  );
}

/** @param {Record<string, {label: string}>} choices @returns {[string, string][]} */
const labelled = (choices) => Object.entries(choices).map(([name, { label }]) => [label, name]);

/**
 * @param {import("./store.js").DraftStore} store
 * @returns {(draft: Draft) => void} Shows a draft in the fields.
 */
export function setUpFields(store) {
  const [title, tempo, bars] = ["title", "tempo", "bars"].map(field);
  title.maxLength = MAX_TITLE_LENGTH;
  Object.assign(tempo, { min: MIN_BPM, max: MAX_BPM });
  Object.assign(bars, { min: 1, max: MAX_BARS });
  addOptions("program", INSTRUMENTS);
  addOptions("scale", labelled(SCALES));
  addOptions("beat", labelled(READY_BEATS));

  /** All that is typed in one visit to a field is undone together. */
  let group = "";
  /** @type {[HTMLInputElement, (draft: Draft) => Draft][]} */
  const typed = [
    [title, (draft) => setTitle(draft, title.value)],
    [tempo, (draft) => setTempo(draft, tempo.valueAsNumber)],
    [bars, (draft) => setBars(draft, bars.valueAsNumber)],
  ];
  /** The field whose text is half typed, and must be left alone. @type {HTMLElement | null} */
  let unfinished = null;
  for (const [input, change] of typed) {
    input.onfocus = () => {
      group = randomId();
    };
    input.oninput = () => {
      unfinished = input;
      if (input.validity.valid) store.edit(change, group);
    };
    input.onchange = () => {
      unfinished = null;
      store.edit(change, group);
    };
    input.onblur = () => {
      unfinished = null;
      show(store.draft);
    };
    input.onkeydown = ({ key }) => {
      if (key === "Enter") input.blur();
    };
  }

  /** @param {string} id @param {(draft: Draft, value: string) => Draft} change */
  function onChoice(id, change) {
    field(id).onchange = () => store.edit((draft) => change(draft, field(id).value));
  }
  onChoice("program", (draft, value) => ({ ...draft, program: Number(value) }));
  onChoice("scale", (draft, scale) => ({ ...draft, scale }));
  onChoice("beat", (draft, name) => (name ? setBeat(draft, name) : { ...draft, drums: [] }));
  blurAfterPointerChoices();

  /** @param {Draft} draft */
  function show(draft) {
    const beat = draft.drums.length ? (beatOf(draft) ?? "own") : "";
    for (const [id, value] of Object.entries({
      ...{ title: draft.title, tempo: draft.bpm, bars: draft.bars },
      ...{ program: draft.program, scale: draft.scale, beat },
    })) {
      if (field(id) !== unfinished && field(id).value !== String(value)) {
        field(id).value = String(value);
      }
    }
  }
  return show;
}

/** With the focus on a list, the pads' keys would choose from it. */
function blurAfterPointerChoices() {
  for (const select of findAll("main select")) {
    let byPointer = false;
    for (const type of ["pointerdown", "keydown"]) {
      select.addEventListener(type, () => {
        byPointer = type === "pointerdown";
      });
    }
    select.addEventListener("change", () => byPointer && select.blur());
  }
}
