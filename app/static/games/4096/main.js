/** The entry script of 4096's page. */

import { Game } from "../../frame/game.js";
import { setUpClock } from "../../puzzles/clock.js";
import { STEPS } from "../../puzzles/grid.js";
import { watchDirectionKeys } from "../../puzzles/keys.js";
import { watchSwipes } from "../../puzzles/swipe.js";
import { animate, bindStoredSwitch, find, findAll, formatCount } from "../../shared/dom.js";
import { announce, setStatus } from "../../shared/messages.js";
import { createBoard } from "./board.js";
import { predict } from "./predict.js";

/** @import {Direction} from "../../puzzles/grid.js" */
/** @import {Play} from "../../shared/types.js" */
/** @import {View4096} from "./predict.js" */

const ENDINGS = { won: "You made 4096!", lost: "Game over", over: "Left unfinished", playing: "" };
const board = createBoard(find(".stage"));
const tray = find(".tray");

/** @type {Game<View4096>} */
const game = new Game({
  predict,
  // Each answer brings more draws, which change nothing on the board.
  isExtension: (predicted, stored) => String(predicted.cells) === String(stored.cells),
  stats: board.stats,
  onChange(play, move) {
    board.show(play, move);
    showState(play);
    if (move) announce(`Score ${play.score}. ${tray.ariaLabel}`);
  },
  onStored: showState,
  summary: ({ status, view, turn }) => ({
    title: ENDINGS[status],
    detail: `Your highest tile was ${Math.max(...view.cells)}, after ${formatCount(turn, "moves")}.`,
  }),
});

/**
 * Sets the status line, and dims a board that waits for the server.
 *
 * @param {Play<View4096>} play
 */
function showState({ status, mode, view }) {
  const isPaused = status === "playing" && !view.draws.length;
  tray.classList.toggle("paused", isPaused);
  const aim = mode === "classic" ? "Merge your way to 4096." : "Never let the board fill up.";
  setStatus(isPaused ? "Reconnecting. Your moves are kept." : ENDINGS[status] || aim);
}

/** @param {Direction} direction */
function slide(direction) {
  if (game.move({ slide: direction }) || game.play?.status !== "playing") return;
  const [x, y] = STEPS[direction];
  animate(tray, { translate: ["0 0", `${4 * x}px ${4 * y}px`, "0 0"] }, 140);
}

watchDirectionKeys(slide);
watchSwipes(find(".stage"), slide);
for (const button of findAll("[data-slide]")) {
  button.onclick = () => slide(/** @type {Direction} */ (button.dataset.slide));
}
setUpClock();
const hasRoom = matchMedia("(min-width: 1000px) and (min-height: 640px)").matches;
bindStoredSwitch("#show-arrows", "4096:arrows", hasRoom, (isOn) => {
  find("#arrows").hidden = !isOn;
});
