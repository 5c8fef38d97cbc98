/** The entry script of Sliding Tiles' page. */

import { readAddress } from "#frame/address.js";
import { showFirstMove } from "#frame/first-move.js";
import { Game } from "#frame/game.js";
import { setUpClock, timeOf } from "#puzzles/clock.js";
import { signalMove, signalRefusal } from "#puzzles/feedback.js";
import { DIRECTIONS, describeRows, neighbour, OPPOSITE, STEPS } from "#puzzles/grid.js";
import { watchDirectionKeys } from "#puzzles/keys.js";
import { summaryAgainstPar } from "#puzzles/par.js";
import { watchSwipes } from "#puzzles/swipe.js";
import { setUpUndo } from "#puzzles/undo.js";
import { animate, bindStoredSwitch, find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { announce, setStatus } from "#shared/messages.js";
import { createBoard } from "./board.js";
import { setUpPictureDialog } from "./picture-dialog.js";
import {
  choosePicture,
  chosenBuiltIn,
  chosenPhoto,
  pictureUrlOf,
  showPicture,
} from "./pictures.js";
import { predict } from "./predict.js";
import { slidesOfPush } from "./pushing.js";

/** @import {Direction} from "#puzzles/grid.js" */
/** @import {Play} from "#shared/types.js" */
/** @import {TilesView} from "./predict.js" */

const board = createBoard(find(".stage"));
const tray = find(".tray");
let shownPlayId = "";

/** @type {Game<TilesView>} */
const game = new Game({
  predict,
  stats: board.stats,
  onChange(play, move) {
    const { cells, size } = play.view;
    setPeeking(false);
    board.show(play, move);
    if (move) signalMove(play);
    else cueFirstMove(play);
    // New Game keeps the photo on the screen, even one that was chosen on another device.
    if (play.picture && play.id !== shownPlayId) choosePicture(play.picture);
    shownPlayId = play.id;
    announce(describeRows(cells, size, t("blank")));
    const par =
      size === 3
        ? t("Par is the shortest solution.")
        : t("Par is a lower bound that few come near.");
    setStatus(play.status === "won" ? t("Solved!") : par);
  },
  // A game that was opened offline gets its photo once the server answers.
  onStored: (play) => showPicture(tray, pictureUrlOf(play, document)),
  // The daily challenge has the day's picture.
  newPlayFields: () =>
    (readAddress().daily ?? readAddress().day) === undefined
      ? { picture: chosenPhoto()?.id, built_in_picture: chosenBuiltIn() }
      : {},
  summary: (play) =>
    summaryAgainstPar(play, t("Picture restored!"), play.view.size === 3, timeOf(play)),
});

const asOneGesture = setUpUndo(game);

/** Has a finger slide a tile into the gap. @param {Play<TilesView>} play */
function cueFirstMove({ status, view: { cells, size } }) {
  const beside = (/** @type {Direction} */ way) => neighbour(cells.indexOf(0), OPPOSITE[way], size);
  const way = DIRECTIONS.find((each) => beside(each) !== null) ?? "up";
  tray.style.setProperty("--cue-x", String(STEPS[way][0]));
  tray.style.setProperty("--cue-y", String(STEPS[way][1]));
  showFirstMove(status === "playing" ? tileIn(cells, Number(beside(way))) : null);
}

/** @param {number[]} cells @param {number} cell */
const tileIn = (cells, cell) => find(`[data-tile="${cells[cell]}"]`, tray);

/**
 * Returns the cell under a pointer, or null. It goes by position, since the element there may be
 * sliding away.
 *
 * @param {MouseEvent} event
 */
function cellAt({ clientX, clientY }) {
  const size = game.play?.view.size ?? 0;
  const { left, top } = tray.getBoundingClientRect();
  const [column, row] = [clientX - left - tray.clientLeft, clientY - top - tray.clientTop].map(
    (offset) => Math.floor((size * offset) / tray.clientWidth),
  );
  return Math.min(column, row) >= 0 && Math.max(column, row) < size ? row * size + column : null;
}

/**
 * Slides the tile beside the gap. If the tile in `held` is in line with it, all up to that go.
 *
 * @param {Direction} direction The way that the tiles go. @param {number | null} held
 */
function push(direction, held) {
  if (game.play?.status !== "playing") return;
  const { view } = game.play;
  const nearest = neighbour(view.cells.indexOf(0), OPPOSITE[direction], view.size);
  if (nearest === null) return signalRefusal();
  const slides = held === null ? [] : slidesOfPush(view, held, direction);
  asOneGesture(() => {
    for (const cell of slides.length ? slides : [nearest]) game.move({ slide: cell });
  });
}

/** Returns the cell at the board's edge from which tiles go toward the gap. @param {Direction} way */
function farthestCell(way) {
  if (!game.play) return null;
  const { cells, size } = game.play.view;
  /** @param {number} cell @returns {number} */
  const walk = (cell) => {
    const next = neighbour(cell, OPPOSITE[way], size);
    return next === null ? cell : walk(next);
  };
  return walk(cells.indexOf(0));
}

/** @param {MouseEvent} event */
function tapAt(event) {
  if (tray.classList.contains("peeking")) return setPeeking(false);
  const cell = cellAt(event);
  if (cell !== null) slide(cell);
}

/** @param {number} cell */
function slide(cell) {
  if (game.play?.status !== "playing" || !game.play.view.cells[cell]) return;
  if (game.move({ slide: cell })) return;
  signalRefusal();
  animate(
    tileIn(game.play.view.cells, cell),
    { rotate: ["0deg", "-1.5deg", "1.5deg", "0deg"] },
    160,
  );
}

/** @param {boolean} isPeeking */
function setPeeking(isPeeking) {
  tray.classList.toggle("peeking", isPeeking);
  find("#peek").setAttribute("aria-pressed", String(isPeeking));
}

watchDirectionKeys((way, { shiftKey }) => push(way, shiftKey ? farthestCell(way) : null));
watchSwipes(document.body, (way, start) => push(way, cellAt(start)), tapAt);
// A screen reader's click comes with no pointer.
tray.addEventListener("click", ({ detail, target }) => {
  const number = Number(
    /** @type {Element} */ (target).closest(".piece")?.getAttribute("data-tile"),
  );
  if (!detail && game.play) slide(game.play.view.cells.indexOf(number));
});
setUpClock();
setUpPictureDialog(() => game.newGame());
find("#peek").onclick = () => setPeeking(!tray.classList.contains("peeking"));
bindStoredSwitch("#numbers", "tiles:numbers", true, (isOn) =>
  tray.classList.toggle("plain", !isOn),
);
