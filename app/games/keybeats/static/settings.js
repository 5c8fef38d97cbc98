/** The player's settings for the instrument: the sound kit, the keys and MIDI. */

import { labelPads } from "#memory/input.js";
import { bindStoredSwitch, find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { hasModifier } from "#shared/keyboard.js";
import { toast } from "#shared/messages.js";
import { readStored, writeStored } from "#shared/storage.js";
import { MIDI_STORAGE_KEY } from "./midi-storage.js";

export const HOME_ROW = ["KeyS", "KeyD", "KeyF", "KeyJ", "KeyK", "KeyL"];
const RESERVED = /^(Enter|NumpadEnter|Escape|Tab|\w+Lock|F\d+|Shift|Control|Alt|Meta|$)/;

/**
 * Connects the Drums switch and the dialog for choosing keys.
 *
 * @param {import("./instrument.js").Instrument} instrument
 * @returns {() => string[]} Gives each pad's current key code.
 */
export function setUpSettings(instrument) {
  const { codes, relabel } = setUpKeys(instrument.buttons);
  bindStoredSwitch("#drums", "keybeats:drums", false, () => {
    instrument.labelSounds();
    relabel();
  });
  return codes;
}

/** Connects the dialog for choosing keys. @param {HTMLElement[]} buttons */
export function setUpKeys(buttons) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#rebinding"));
  const stored = readStored("keybeats:keys");
  /** @type {string[]} */
  let codes = stored?.length === HOME_ROW.length ? stored : HOME_ROW;
  /** @type {string[]} */
  let chosen = [];
  const relabel = labelPads(buttons, () => codes);

  /** @param {string[]} next */
  function bind(next) {
    codes = next;
    writeStored("keybeats:keys", next);
    relabel();
    dialog.close();
  }

  function prompt(problem = "") {
    const { name = "" } = buttons[chosen.length].dataset;
    const task = t("Press the key for pad {number} of 6, {name}.", {
      number: chosen.length + 1,
      name,
    });
    find("p", dialog).textContent = `${problem} ${task}`.trim();
  }

  dialog.addEventListener("keydown", (event) => {
    if (event.repeat || hasModifier(event) || RESERVED.test(event.code)) return;
    if (event.code === "Space" && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (chosen.includes(event.code)) return prompt(t("That key is taken."));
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
  return { codes: () => codes, relabel };
}

/**
 * Connects the MIDI button. MIDI's scripts load when it is pressed, and on later visits for as long
 * as MIDI stays switched on.
 *
 * @param {import("./midi-setup.js").MidiTarget} target
 */
export function setUpMidi(target) {
  /** @type {import("./midi-setup.js").MidiSetup | undefined} */
  let setup;

  async function load() {
    const module = await import("./midi-setup.js").catch(() => null);
    if (module) setup ??= new module.MidiSetup(target).start();
    else toast(t("MIDI could not be loaded. Check the connection, and reload the page."));
    return setup;
  }

  find("#midi-button").onclick = async () => (await load())?.open();
  if (readStored(MIDI_STORAGE_KEY)) load().then((loaded) => loaded?.resume());
}
