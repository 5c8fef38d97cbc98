/** The entry script of 4096's page. */

import { deal } from "#frame/dealing.js";
import { showFirstMove } from "#frame/first-move.js";
import { Game } from "#frame/game.js";
import { setUpClock } from "#puzzles/clock.js";
import { signalMove } from "#puzzles/feedback.js";
import { DIRECTIONS, STEPS } from "#puzzles/grid.js";
import { watchDirectionKeys } from "#puzzles/keys.js";
import { watchSwipes } from "#puzzles/swipe.js";
import { watchUndoKeys } from "#puzzles/undo.js";
import { animate, bindStoredSwitch, find, findAll } from "#shared/dom.js";
import { vibrate } from "#shared/haptics.js";
import { formatNumber, t, tn } from "#shared/i18n.js";
import { announce, setStatus, toastError } from "#shared/messages.js";
import { createBoard, recordTile } from "./board.js";
import { predict } from "./predict.js";
import { allowsUndo, PracticeUndo } from "./undo.js";

/** @import {Direction} from "#puzzles/grid.js" */
/** @import {Play} from "#shared/types.js" */
/** @import {View4096} from "./predict.js" */

const ENDINGS = {
  won: t("You made 4096!"),
  lost: t("Game over"),
  over: t("Left unfinished"),
  playing: "",
};
const board = createBoard(find(".stage"));
const tray = find(".tray");
/** The play before the move that is being drawn. @type {Play<View4096> | null} */
let before = null;
/** The highest tile so far, if the last move made it. */
let record = 0;

/** @type {Game<View4096>} */
const game = new Game({
  predict,
  // Each answer brings more draws, which change nothing on the board.
  isExtension: (predicted, stored) => String(predicted.cells) === String(stored.cells),
  stats: board.stats,
  onChange(play, move) {
    board.show(play, move);
    undoing.note(play, move);
    record = move && before ? recordTile(before.view.cells, play.view.cells) : 0;
    showState(play);
    find("#undo").hidden = !allowsUndo(play);
    find("#new-practice").hidden = Boolean(play.room);
    if (!move) return cueFirstMove(play);
    signalMove(play);
    if (record) vibrate("win");
    showGain(play.score - (before ?? play).score);
    announce(`${t("Score {score}.", { score: play.score })} ${tray.ariaLabel}`);
  },
  onStored: showState,
  summary: ({ status, view, turn }) => ({
    title: ENDINGS[status],
    detail: tn(
      "Your highest tile was {tile}, after {count} move.",
      "Your highest tile was {tile}, after {count} moves.",
      view.moves ?? turn,
      { tile: String(Math.max(...view.cells)) },
    ),
  }),
});

const undoing = new PracticeUndo(game, board);

/** Has a finger swipe a way that the tiles can go. @param {Play<View4096>} play */
function cueFirstMove(play) {
  const way = [...DIRECTIONS.slice(1), DIRECTIONS[0]].find((each) =>
    predict(play, { slide: each }),
  );
  const [x, y] = STEPS[way ?? "right"];
  tray.style.setProperty("--cue-x", String(1.4 * x));
  tray.style.setProperty("--cue-y", String(1.4 * y));
  tray.style.setProperty("--cue-angle", `${Math.atan2(y, x)}rad`);
  showFirstMove(way ? find(".tiles", tray) : null);
}

/** Lets a move's points rise from the score. @param {number} points */
function showGain(points) {
  const box = find("#stats dd").parentElement;
  if (!points || !box) return;
  box.dataset.gain = `+${formatNumber(points)}`;
  const keyframes = { opacity: [1, 1, 0], translate: ["0 8px", "0 -6px", "0 -16px"] };
  animate(box, keyframes, { duration: 750, easing: "ease-out", pseudoElement: "::after" });
}

/**
 * Sets the status line, and dims a board that waits for the server.
 *
 * @param {Play<View4096>} play
 */
function showState({ status, mode, view }) {
  const isPaused = status === "playing" && !view.draws.length;
  tray.classList.toggle("paused", isPaused);
  const aim = mode === "classic" ? t("Merge your way to 4096.") : t("Never let the board fill up.");
  const line =
    ENDINGS[status] ||
    (record ? t("A new highest tile: {record}!", { record: String(record) }) : aim);
  setStatus(isPaused ? t("Reconnecting. Your moves are kept.") : line);
}

/** @param {Direction} direction */
const slide = (direction) => undoing.whenReady(() => slideNow(direction));

/** @param {Direction} direction */
function slideNow(direction) {
  before = game.play;
  if (game.move({ slide: direction }) || game.play?.status !== "playing") return;
  const [x, y] = STEPS[direction];
  animate(tray, { translate: ["0 0", `${4 * x}px ${4 * y}px`, "0 0"] }, 140);
}

/** Deals a game that has undo, and no rank. @param {HTMLElement} button */
async function startPractice(button) {
  if (game.contest) return;
  button.toggleAttribute("disabled", true);
  const play = await deal({ mode: game.mode, practice: true }, game.options).catch(toastError);
  if (play) game.open(play);
  button.removeAttribute("disabled");
}

setUpClock();
watchDirectionKeys(slide);
watchSwipes(document.body, slide);
for (const button of findAll("[data-slide]")) {
  button.onclick = () => slide(/** @type {Direction} */ (button.dataset.slide));
}
watchUndoKeys(() => undoing.undo());
find("#undo").onclick = () => undoing.undo();
find("#new-practice").onclick = () => startPractice(find("#new-practice"));
const hasRoom = matchMedia("(min-width: 1000px) and (min-height: 640px)").matches;
bindStoredSwitch("#show-arrows", "4096:arrows", hasRoom, (isOn) => {
  find("#arrows").hidden = !isOn;
});
