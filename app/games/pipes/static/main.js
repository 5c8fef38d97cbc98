/** The entry script of Pipelines' page. */

import { showFirstMove } from "#frame/first-move.js";
import { Game } from "#frame/game.js";
import { setUpClock, timeOf } from "#puzzles/clock.js";
import { signalMove, signalRefusal } from "#puzzles/feedback.js";
import { neighbour } from "#puzzles/grid.js";
import { watchDirectionKeys } from "#puzzles/keys.js";
import { summaryAgainstPar } from "#puzzles/par.js";
import { knock } from "#puzzles/sounds.js";
import { setUpUndo } from "#puzzles/undo.js";
import { playSound } from "#shared/audio.js";
import { find, findAll } from "#shared/dom.js";
import { vibrate } from "#shared/haptics.js";
import { t, tn } from "#shared/i18n.js";
import { announce, setStatus } from "#shared/messages.js";
import { createBoard } from "./board.js";
import { isFixed, isNet, openings, predict, wetCells } from "./predict.js";
import { watchPresses } from "./presses.js";
import { copySettled, settledCells, toggleSettled } from "./settled.js";

/** @import {Play} from "#shared/types.js" */
/** @import {PipesView} from "./predict.js" */

const TURNS_TO_GO_BACK = 3;

const board = createBoard(find(".stage"));
const tray = find(".tray");
const buttons = () => findAll(".cell", tray);
/** The one cell that Tab reaches. Arrows move it. */
let cursor = 0;
/** While a pipe is turned back, which of the three turns is being made. */
let turnOfThree = 0;

/** @type {Game<PipesView>} */
const game = new Game({
  predict,
  onFork: (source, fork) => copySettled(source.id, fork.id),
  stats: board.stats,
  onChange(play, move) {
    // The three turns are drawn as one, unless an earlier one already wins.
    const isBack = turnOfThree === TURNS_TO_GO_BACK;
    if (turnOfThree && !isBack && play.status === "playing") return;
    board.show(play, move && turnOfThree ? { ...move, quarters: isBack ? -1 : turnOfThree } : move);
    showSettled(play);
    if (move) {
      signalMove(play);
      const label = buttons()[cursor].ariaLabel;
      // In a net the status line counts the pipes.
      if (isNet(play.view)) announce(String(label));
      else
        announce(
          `${label}. ${tn("Water fills {count} cell.", "Water fills {count} cells.", wetCells(play.view).size)}`,
        );
    } else {
      moveCursor(play.view.start);
      cueFirstMove(play);
    }
    showAim(play);
  },
  summary: (play) => summaryAgainstPar(play, t("It flows!"), true, timeOf(play)),
});

const asOneGesture = setUpUndo(game);

/** @param {Play<PipesView>} play */
const showAim = ({ status, view }) =>
  setStatus(status === "won" ? t("Solved!") : describeAim(view));

/** @param {PipesView} view */
function describeAim(view) {
  if (!isNet(view)) return t("Reach the flag. Open ends do not matter.");
  if (tray.querySelector(".looped")) return t("Water every pipe, and break the striped loop.");
  const dry = view.cells.length - wetCells(view).size;
  return tn("One pipe is still dry.", "Water every pipe. {count} are still dry.", dry);
}

/** Has a finger tap a pipe that is worth turning. @param {Play<PipesView>} play */
function cueFirstMove({ status, view }) {
  const cell = isNet(view) ? findPipeOffBoard(view) : findPipeInTheWay(view);
  showFirstMove(status === "playing" ? buttons()[cell] : null);
}

/** Returns the first pipe that points off the board, or -1. @param {PipesView} view */
const findPipeOffBoard = ({ cells, size }) =>
  cells.findIndex((pipe, cell) =>
    openings(pipe).some((side) => neighbour(cell, side, size) === null),
  );

/** Returns the first pipe that stops the water. @param {PipesView} view */
function findPipeInTheWay(view) {
  const wet = wetCells(view);
  const ahead = [...wet.keys()].flatMap((cell) =>
    openings(view.cells[cell]).flatMap((side) => neighbour(cell, side, view.size) ?? []),
  );
  const turnable = ahead.filter((cell) => !isFixed(view, cell));
  return turnable.find((each) => !wet.has(each)) ?? turnable[0];
}

/** @param {Play<PipesView>} play */
function showSettled({ id }) {
  const settled = settledCells(id);
  for (const [cell, button] of buttons().entries()) {
    const isSettled = button.classList.toggle("settled", settled.includes(cell));
    const label = String(button.getAttribute("aria-label")).replace(", settled", "");
    button.setAttribute("aria-label", isSettled ? `${label}, settled` : label);
  }
}

/** @param {number} cell */
function moveCursor(cell) {
  cursor = cell;
  for (const [index, button] of buttons().entries()) button.tabIndex = index === cell ? 0 : -1;
}

/** @param {number} cell @param {boolean} isBack */
function turn(cell, isBack) {
  if (game.play?.status !== "playing") return;
  moveCursor(cell);
  if (settledCells(game.play.id).includes(cell)) {
    setStatus(t("That pipe is settled. Hold it to free it."));
    return signalRefusal();
  }
  if (!(isBack ? turnBack(cell) : game.move({ rotate: cell }))) signalRefusal();
}

/** Makes the three turns that turn a pipe back. False if it is fixed. @param {number} cell */
function turnBack(cell) {
  turnOfThree = 1;
  asOneGesture(() => {
    while (turnOfThree <= TURNS_TO_GO_BACK && game.move({ rotate: cell })) turnOfThree += 1;
  });
  const hasTurned = turnOfThree > 1;
  turnOfThree = 0;
  return hasTurned;
}

/** Marks a pipe as settled, or frees it. @param {number} cell */
function settle(cell) {
  const { play } = game;
  if (play?.status !== "playing" || isFixed(play.view, cell)) return;
  toggleSettled(play.id, cell);
  showSettled(play);
  showAim(play);
  announce(String(buttons()[cell].getAttribute("aria-label")));
  playSound(knock(520, 0.12), 0.05);
  vibrate("bump");
}

watchPresses(tray, turn, settle);
watchDirectionKeys((direction) => {
  if (!game.play) return;
  if (tray.matches(":focus-within"))
    moveCursor(neighbour(cursor, direction, game.play.view.size) ?? cursor);
  buttons()[cursor].focus();
});
setUpClock();
