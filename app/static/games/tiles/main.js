/** The entry script of Sliding Tiles' page. */

import { Game } from "../../frame/game.js";
import { setUpClock } from "../../puzzles/clock.js";
import { describeRows, neighbour, OPPOSITE } from "../../puzzles/grid.js";
import { watchDirectionKeys } from "../../puzzles/keys.js";
import { summaryAgainstPar } from "../../puzzles/par.js";
import { thud } from "../../puzzles/sounds.js";
import { watchSwipes } from "../../puzzles/swipe.js";
import { setUpUndo } from "../../puzzles/undo.js";
import { playSound } from "../../shared/audio.js";
import { animate, bindStoredSwitch, find } from "../../shared/dom.js";
import { announce, setStatus } from "../../shared/messages.js";
import { createBoard } from "./board.js";
import { chosenPicture, setUpPictureDialog } from "./picture-dialog.js";
import { predict } from "./predict.js";

/** @import {TilesView} from "./predict.js" */

const board = createBoard(find(".stage"));
const tray = find(".tray");

/** @type {Game<TilesView>} */
const game = new Game({
  predict,
  stats: board.stats,
  onChange(play, move) {
    const { cells, size } = play.view;
    setPeeking(false);
    board.show(play, move);
    announce(describeRows(cells, size, "blank"));
    const par =
      size === 3 ? "Par is the shortest solution." : "Par is a lower bound that few come near.";
    setStatus(play.status === "won" ? "Solved!" : par);
  },
  newPlayFields: () => ({ picture: chosenPicture()?.id }),
  summary: (play) => summaryAgainstPar(play, "Picture restored!"),
});

/** @param {import("../../puzzles/grid.js").Direction} direction The way that the tile goes. */
function slideToward(direction) {
  if (game.play?.status !== "playing") return;
  const { cells, size } = game.play.view;
  const cell = neighbour(cells.indexOf(0), OPPOSITE[direction], size);
  if (cell === null) playSound(thud, 0.08);
  else game.move({ slide: cell });
}

/**
 * Slides the tile under a tap. It goes by position, since the element there may be sliding away.
 *
 * @param {MouseEvent} event
 */
function tapAt({ clientX, clientY }) {
  if (tray.classList.contains("peeking")) return setPeeking(false);
  const size = game.play?.view.size ?? 0;
  const { left, top } = tray.getBoundingClientRect();
  const [column, row] = [clientX - left - tray.clientLeft, clientY - top - tray.clientTop].map(
    (offset) => Math.floor((size * offset) / tray.clientWidth),
  );
  if (Math.min(column, row) >= 0 && Math.max(column, row) < size) slide(row * size + column);
}

/** @param {number} cell */
function slide(cell) {
  const number = game.play?.status === "playing" && game.play.view.cells[cell];
  if (!number || game.move({ slide: cell })) return;
  playSound(thud, 0.08);
  animate(find(`[data-tile="${number}"]`), { rotate: ["0deg", "-1.5deg", "1.5deg", "0deg"] }, 160);
}

/** @param {boolean} isPeeking */
function setPeeking(isPeeking) {
  tray.classList.toggle("peeking", isPeeking);
  find("#peek").setAttribute("aria-pressed", String(isPeeking));
}

watchDirectionKeys(slideToward);
watchSwipes(find(".stage"), slideToward, tapAt);
// A screen reader's click comes with no pointer.
tray.addEventListener("click", ({ detail, target }) => {
  const number = Number(
    /** @type {Element} */ (target).closest(".piece")?.getAttribute("data-tile"),
  );
  if (!detail && game.play) slide(game.play.view.cells.indexOf(number));
});
setUpUndo(game);
setUpPictureDialog(() => game.newGame());
find("#peek").onclick = () => setPeeking(!tray.classList.contains("peeking"));
bindStoredSwitch("#numbers", "tiles:numbers", true, (isOn) =>
  tray.classList.toggle("plain", !isOn),
);
setUpClock();
