/** The player's settings for the instrument: the sound kit and the keys. */

import { labelPads } from "../../memory/input.js";
import { bindStoredSwitch, find } from "../../shared/dom.js";
import { hasModifier } from "../../shared/keyboard.js";
import { readStored, writeStored } from "../../shared/storage.js";

export const HOME_ROW = ["KeyS", "KeyD", "KeyF", "KeyJ", "KeyK", "KeyL"];
const RESERVED = /^(Enter|NumpadEnter|Escape|Tab|Space|CapsLock|F\d+|Shift|Control|Alt|Meta|$)/;

/**
 * Connects the Drums switch and the dialog for choosing keys.
 *
 * @param {ReturnType<typeof import("./instrument.js").createInstrument>} instrument
 * @returns {() => string[]} Gives each pad's current key code.
 */
export function setUpSettings(instrument) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#rebinding"));
  const stored = readStored("keybeats:keys");
  /** @type {string[]} */
  let codes = stored?.length === HOME_ROW.length ? stored : HOME_ROW;
  /** @type {string[]} */
  let chosen = [];

  /** @param {string[]} next */
  function bind(next) {
    codes = next;
    writeStored("keybeats:keys", next);
    labelPads(instrument.buttons, codes);
    dialog.close();
  }

  function prompt(problem = "") {
    const name = instrument.buttons[chosen.length].dataset.name;
    find("p", dialog).textContent =
      `${problem}Press the key for pad ${chosen.length + 1} of 6, ${name}.`;
  }

  dialog.addEventListener("keydown", (event) => {
    if (event.repeat || hasModifier(event) || RESERVED.test(event.code)) return;
    event.preventDefault();
    if (chosen.includes(event.code)) return prompt("That key is taken. ");
    chosen.push(event.code);
    if (chosen.length < HOME_ROW.length) prompt();
    else bind(chosen);
  });
  find("#rebind").onclick = () => {
    chosen = [];
    prompt();
    dialog.showModal();
  };
  find("#home-row").onclick = () => bind(HOME_ROW);
  bindStoredSwitch("#drums", "keybeats:drums", false, () => {
    instrument.labelSounds();
    labelPads(instrument.buttons, codes);
  });
  return () => codes;
}
