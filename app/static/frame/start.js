/**
 * The entry script of a game's page. It runs after the game's `main.js`, connects the frame's
 * buttons to the `Game` that was made there, and starts it.
 */

import { find, findAll } from "../shared/dom.js";
import { flushOnPageHide } from "../shared/outbox.js";
import { setUpPage } from "../shared/setup.js";
import { getPageGame } from "./game.js";
import { startPolling } from "./polling.js";
import { setUpResult } from "./result.js";
import { save } from "./saves.js";

/** @param {import("./game.js").Game<any>} game */
function setUpControls(game) {
  for (const button of findAll("[data-new-game]")) {
    button.onclick = game.options.onNewGame ?? (() => game.newGame());
  }
  for (const button of findAll("[data-mode]")) {
    button.onclick = () => game.newGame(button.dataset.mode);
  }
  find("#save").onclick = () => save(game.play);
  find("#load").onclick = () => game.loadSave();
  // A button that kept the focus after a click would take the game's Space and Enter.
  find(".controls").addEventListener(
    "click",
    ({ detail, target }) => {
      if (detail && target instanceof Element) target.closest("button")?.blur();
    },
    { capture: true },
  );
}

setUpPage();
const game = getPageGame();
if (game) {
  setUpControls(game);
  setUpResult();
  flushOnPageHide();
  startPolling(game);
  game.start();
}
