/** The mode's name beside the game's title, and the list of modes that it opens. */

import { find, findAll } from "../shared/dom.js";
import { onPlayShown, showMode } from "./display.js";

/**
 * Connects the list of modes, on a page that has one.
 *
 * @param {import("./game.js").Game<any>} game
 */
export function setUpModes(game) {
  const [label] = findAll("#mode");
  if (!label) return;
  if (!label.matches("button")) {
    // A room's next round may be in another mode.
    return onPlayShown((play) => label.toggleAttribute("hidden", !play));
  }
  const dialog = /** @type {HTMLDialogElement} */ (find("#modes"));
  const { onChooseMode = (mode) => game.newGame(mode), manualStart } = game.options;

  label.onclick = () => dialog.showModal();
  dialog.onclick = ({ target, detail }) => {
    const choice = target instanceof Element ? target.closest("a, button") : null;
    if (!choice && target !== dialog) return;
    dialog.close();
    // With the focus back on it, the label would take the game's Space and Enter.
    if (detail) label.blur();
    const mode = choice?.getAttribute("data-mode");
    const hasNoBoard = !game.play && !manualStart;
    if (mode && (choice?.matches("[aria-pressed=false]") || hasNoBoard)) onChooseMode(mode);
  };
}

/**
 * Names the mode of the next play, on a page that has opened none.
 *
 * @param {import("./game.js").Game<any>} game
 */
export function showNextMode(game) {
  if (!document.querySelector("[data-mode][aria-pressed=true]")) showMode(game.mode);
}
