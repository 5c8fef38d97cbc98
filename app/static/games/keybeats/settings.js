/** The player's own set-up of the controller: which kit, and which keys. */

import { labelPads } from "../../memory/pads.js";
import { find, rememberedSwitch } from "../../shared/dom.js";
import { hasModifier } from "../../shared/keyboard.js";
import { recall, remember } from "../../shared/storage.js";

const HOME_ROW = ["KeyS", "KeyD", "KeyF", "KeyJ", "KeyK", "KeyL"];
const RESERVED = /^(Enter|NumpadEnter|Escape|Tab|Space|CapsLock|F\d+|Shift|Control|Alt|Meta|$)/;

/** @param {ReturnType<typeof import("./deck.js").createDeck>} deck @returns {() => string[]} The keys. */
export function wireSettings(deck) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#rebinding"));
  const stored = recall("keybeats:keys");
  /** @type {string[]} */
  let codes = stored?.length === HOME_ROW.length ? stored : HOME_ROW;
  /** @type {string[]} */
  let chosen = [];

  /** @param {string[]} next */
  function bind(next) {
    codes = next;
    remember("keybeats:keys", next);
    labelPads(deck.pads, codes);
    dialog.close();
  }

  function prompt(complaint = "") {
    const name = deck.pads[chosen.length].dataset.name;
    find("p", dialog).textContent =
      `${complaint}Press the key for pad ${chosen.length + 1} of 6, ${name}.`;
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
  rememberedSwitch("#drums", "keybeats:drums", false, () => {
    deck.nameSounds();
    labelPads(deck.pads, codes);
  });
  return () => codes;
}
