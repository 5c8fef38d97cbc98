/** Shows a hint on the board, until the position changes. */

import { onPlayShown } from "../frame/display.js";
import { endFirstMove } from "../frame/first-move.js";
import { movePiece } from "../puzzles/grid.js";
import { createElement, find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { setStatus, toast } from "../shared/messages.js";
import { confirmPractice, forkAt, isAtStake } from "./forking.js";
import { isCoached } from "./offers.js";
import { isOutOfReach, reachServer } from "./reach.js";
import { askHint } from "./solver.js";

/** @import {Game} from "../frame/game.js" */
/** @import {HintMark, Play} from "../shared/types.js" */

const NEEDS_SERVER = t("The first hint of a ranked game needs a connection.");
const WORDS = { reason: t("Hints are for practice."), accept: t("Show a hint") };

/** The mark on the board, and the position that it is for. */
let shown = /** @type {{remove(): void, text: string, position: string} | null} */ (null);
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
  shown?.remove();
  shown = null;
}

/** A game may set its own status line again when the server answers. */
function showText() {
  if (shown) setStatus(shown.text);
}

/** @param {Play} play @param {HintMark} mark */
function showHint(play, { text, target, way, cell, ticked = [] }) {
  endFirstMove();
  clearHint();
  const framed = target ? find(target, find(".stage")) : null;
  const marks = ticked.map((each) => createTick(each, play.view.size));
  if (way) marks.push(createArrow(way, cell, play.view.size));
  framed?.classList.add("hinted");
  for (const mark of marks) find(".stage .tray").append(mark);
  const remove = () => {
    framed?.classList.remove("hinted");
    for (const mark of marks) mark.remove();
  };
  shown = { remove, text, position: positionOf(play) };
  showText();
}

/** @param {string} way @param {number | undefined} cell @param {number} size */
function createArrow(way, cell, size) {
  const attributes = { class: "hint-mark", "data-way": way, "aria-hidden": "true" };
  const element = createElement("div", attributes, createElement("i"));
  if (cell === undefined) element.classList.add("whole");
  else movePiece(element, cell, size);
  return element;
}

/** @param {number} cell @param {number} size */
function createTick(cell, size) {
  const element = createElement("div", { class: "hint-tick", "aria-hidden": "true" });
  movePiece(element, cell, size);
  return element;
}

/** Goes on from the open play's position as practice. @param {Game<any>} game */
async function openFork(game) {
  await reachServer(game, NEEDS_SERVER);
  const { play } = game;
  if (play?.status !== "playing") return;
  const fork = await forkAt(play, play.turn);
  game.options.onFork?.(play, fork);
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
  const mark = await askHint(play);
  if (positionOf(play) !== positionOf(game.play)) return;
  if (mark) showHint(play, mark);
  else
    toast(
      isOutOfReach() ? t("The next hint needs a connection.") : t("There is no hint just now."),
    );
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
