/** Shows a hint on the board, until the position changes. */

import { onPlayShown } from "../frame/display.js";
import { endFirstMove } from "../frame/first-move.js";
import { copySettled } from "../games/pipes/settled.js";
import { DIRECTIONS, describeCell, movePiece, neighbour } from "../puzzles/grid.js";
import { createElement, find } from "../shared/dom.js";
import { setStatus, toast } from "../shared/messages.js";
import { confirmPractice, forkAt, isAtStake } from "./forking.js";
import { isCoached } from "./offers.js";
import { isOutOfReach, reachServer } from "./reach.js";
import { askHint } from "./solver.js";

/** @import {Game} from "../frame/game.js" */
/** @import {Move, Play} from "../shared/types.js" */

/**
 * @typedef {object} Mark
 * @property {string} text
 * @property {string} [way] The direction of its arrow, or "turn".
 * @property {number} [cell] Without it, the mark is for the whole board.
 */

const NEEDS_SERVER = "The first hint of a ranked game needs a connection.";
const WORDS = { reason: "Hints are for practice.", accept: "Show a hint" };

/** @type {Record<string, (move: Move, view: any) => Mark>} */
const MARKS = {
  tiles({ slide }, { cells, size }) {
    const cell = Number(slide);
    const way = DIRECTIONS.find((each) => neighbour(cell, each, size) === cells.indexOf(0));
    return { cell, way, text: `slide tile ${cells[cell]} ${way}` };
  },
  pipes({ rotate }, { size }) {
    const cell = Number(rotate);
    return { cell, way: "turn", text: `turn the pipe in ${describeCell(cell, size)}` };
  },
  4096: ({ slide }) => ({ way: String(slide), text: `slide ${slide}` }),
};

/** The mark on the board, and the position that it is for. */
let shown = /** @type {{element: Element, text: string, position: string} | null} */ (null);
let isSetUp = false;
let isBusy = false;

/** @param {Play | null} play */
const positionOf = (play) => `${play?.id} ${play?.turn} ${play?.status} ${play?.view.cells}`;

function setUp() {
  isSetUp = true;
  const href = String(find("#hint").dataset.styles);
  document.head.append(createElement("link", { rel: "stylesheet", href }));
  onPlayShown((play) => {
    if (shown?.position !== positionOf(play)) return clearHint();
    showText();
  });
}

function clearHint() {
  shown?.element.remove();
  shown = null;
}

/** A game may set its own status line again when the server answers. */
function showText() {
  if (shown) setStatus(`Hint: ${shown.text}.`);
}

/** @param {Play} play @param {Move} move */
function showHint(play, move) {
  const { cell, way = "", text } = MARKS[play.game](move, play.view);
  const attributes = { class: "hint-mark", "data-way": way, "aria-hidden": "true" };
  const element = createElement("div", attributes, createElement("i"));
  if (cell === undefined) element.classList.add("whole");
  else movePiece(element, cell, play.view.size);
  endFirstMove();
  clearHint();
  shown = { element, text, position: positionOf(play) };
  find(".stage .tray").append(element);
  showText();
}

/** Goes on from the open play's position as practice. @param {Game<any>} game */
async function openFork(game) {
  await reachServer(game, NEEDS_SERVER);
  const { play } = game;
  if (play?.status !== "playing") return;
  const fork = await forkAt(play, play.turn);
  copySettled(play.id, fork.id);
  game.open(fork);
}

/** @param {Game<any>} game */
async function hintInPractice(game) {
  if (game.play && isAtStake(game.play)) {
    if (isOutOfReach()) return toast(NEEDS_SERVER);
    if (!(await confirmPractice(game.play, WORDS, () => openFork(game)))) return;
  }
  const { play } = game;
  if (play?.status !== "playing" || isAtStake(play) || !isCoached(play)) return;
  const move = await askHint(play);
  if (positionOf(play) !== positionOf(game.play)) return;
  if (move) showHint(play, move);
  else toast("The next hint needs a connection.");
}

/** Gives a hint for the open play, in practice. @param {Game<any>} game */
export async function giveHint(game) {
  if (isBusy) return;
  if (!isSetUp) setUp();
  isBusy = true;
  await hintInPractice(game).finally(() => {
    isBusy = false;
  });
}
