/**
 * The entry script of a game's page. It runs after the game's `main.js`, connects the frame's
 * buttons to the `Game` that was made there, and starts it.
 */

import { setUpCoach } from "../coach/controls.js";
import { readAddress } from "../frame/address.js";
import { setUpBest } from "../frame/best.js";
import { getPageGame } from "../frame/game.js";
import { loadGame } from "../frame/loading.js";
import { setUpMenu } from "../frame/menu.js";
import { setUpModes, showNextMode } from "../frame/modes.js";
import { startPolling } from "../frame/polling.js";
import { setUpResult } from "../frame/result.js";
import { save } from "../frame/saves.js";
import { setUpPage } from "../pages/setup.js";
import { find, findAll } from "../shared/dom.js";
import { blurAfterClicks } from "../shared/keyboard.js";
import { flushOnPageHide } from "../shared/outbox.js";

/** @param {import("../frame/game.js").Game<any>} game */
function setUpControls(game) {
  const newGame = game.options.onNewGame ?? (() => game.newGame());
  const playAgain = () => (game.play?.daily ? game.practise() : newGame());
  for (const button of findAll("[data-new-game]")) {
    button.onclick = button.closest("#result") ? playAgain : newGame;
  }
  find("#save").onclick = () => save(game.play);
  find("#load").onclick = () => loadGame(game);
  blurAfterClicks(find(".controls"));
}

/** @param {import("../frame/game.js").Game<any>} game */
async function start(game) {
  const { then, room, from, turn } = readAddress();
  const leftoversTried = setUpPage(game);
  setUpControls(game);
  setUpMenu();
  setUpModes(game);
  setUpBest(game);
  setUpResult();
  setUpCoach(game);
  flushOnPageHide();
  startPolling(game);
  if (room) return (await import("../rooms/contest.js")).startContest(game, room, leftoversTried);
  if (from) import("../rooms/way-back.js").then(({ keepWayBack }) => keepWayBack(from));
  if (turn) import("../walls/turn.js").then(({ followTurn }) => followTurn(game, turn));
  await game.start(leftoversTried);
  showNextMode(game);
  if (then === "save") save(game.play);
  if (then === "load") loadGame(game);
}

const game = getPageGame();
if (game) start(game);
else setUpPage();
