/** The entry script of Pipelines' page. */

import { Game } from "../../frame/game.js";
import { setUpClock } from "../../puzzles/clock.js";
import { neighbour } from "../../puzzles/grid.js";
import { watchDirectionKeys } from "../../puzzles/keys.js";
import { summaryAgainstPar } from "../../puzzles/par.js";
import { thud } from "../../puzzles/sounds.js";
import { setUpUndo } from "../../puzzles/undo.js";
import { playSound } from "../../shared/audio.js";
import { find, findAll } from "../../shared/dom.js";
import { announce, setStatus } from "../../shared/messages.js";
import { createBoard } from "./board.js";
import { predict, wetCells } from "./predict.js";

/** @import {PipesView} from "./predict.js" */

const board = createBoard(find(".stage"));
const tray = find(".tray");
const buttons = () => findAll(".cell", tray);
/** The one cell that Tab reaches. Arrows move it. */
let cursor = 0;

/** @type {Game<PipesView>} */
const game = new Game({
  predict,
  stats: board.stats,
  onChange(play, move) {
    board.show(play, move);
    if (move)
      announce(`${buttons()[cursor].ariaLabel}. Water fills ${wetCells(play.view).size} cells.`);
    else moveCursor(play.view.start);
    setStatus(play.status === "won" ? "Solved!" : "Reach the flag. Open ends do not matter.");
  },
  summary: (play) => summaryAgainstPar(play, "It flows!"),
});

/** @param {number} cell */
function moveCursor(cell) {
  cursor = cell;
  for (const [index, button] of buttons().entries()) button.tabIndex = index === cell ? 0 : -1;
}

/** Rotates the pipe that was clicked. @param {Event} event */
function rotate({ target }) {
  const cell = buttons().findIndex((button) => button.contains(/** @type {Node} */ (target)));
  if (cell < 0 || game.play?.status !== "playing") return;
  moveCursor(cell);
  if (!game.move({ rotate: cell })) playSound(thud, 0.08);
}

tray.addEventListener("pointerdown", (event) => event.button || rotate(event));
// Space, Enter and screen readers click with no pointer.
tray.addEventListener("click", (event) => event.detail || rotate(event));
watchDirectionKeys((direction) => {
  if (!game.play) return;
  if (tray.matches(":focus-within"))
    moveCursor(neighbour(cursor, direction, game.play.view.size) ?? cursor);
  buttons()[cursor].focus();
});
setUpUndo(game);
setUpClock();
