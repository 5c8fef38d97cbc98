/** The entry script of the replay page, which shows a recorded play on its game's own board. */

import { loadBoardModule } from "../frame/board-module.js";
import { setBusy, showStats } from "../frame/display.js";
import { framesOf } from "../frame/replay-frames.js";
import { setUpPage } from "../pages/setup.js";
import { get } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";
import { t, tc } from "../shared/i18n.js";
import { hasModifier, shortcutOf } from "../shared/keyboard.js";
import { toastError } from "../shared/messages.js";
import { pageData, publicUrl } from "../shared/page.js";
import { hasShareSheet, share } from "../shared/sharing.js";

/** @import {Board} from "../shared/types.js" */
/** @import {Frame} from "../frame/replay-frames.js" */

// Moves that reached the server in one batch share one time, and long pauses are dull to watch.
const MIN_PAUSE_MS = 180;
const MAX_PAUSE_MS = 1200;
const MAX_REAL_TIME_PAUSE_MS = 30_000;

/** A room's page may have no play, and then names the path of a deal. */
const { game, play: playId, deal } = pageData();
/** Whether the page shows the deal's best solution, in place of the moves that were made. */
const isSolution = "solution" in pageData();
const loadCoach = () => import("../coach/replays.js");
const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
const toggle = find("#toggle");

/**
 * Connects the replay's controls and keys to the board.
 *
 * @param {Frame[]} frames @param {Board<any>} board
 */
function setUpPlayback(frames, board) {
  const last = frames.length - 1;
  let [index, speed, timer] = [0, 1, 0];

  /** @param {number} wanted */
  function goTo(wanted) {
    const isStep = wanted === index + 1 && wanted <= last;
    index = Math.max(0, Math.min(last, wanted));
    const { play, move, seat } = frames[index];
    board.show(play, isStep && (board.setSpeed || !move?.event) ? move : undefined, seat);
    showStats(board.stats(play));
    scrubber.value = String(index);
    scrubber.setAttribute("aria-valuetext", t("Move {index} of {last}", { index, last }));
    find("#place").textContent = `${index} / ${last}`;
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearTimeout(timer);
    timer = 0;
    if (isPlaying && index < last) {
      const longest = board.setSpeed ? MAX_REAL_TIME_PAUSE_MS : MAX_PAUSE_MS;
      const pause = Math.min(longest, frames[index + 1].at_ms - frames[index].at_ms);
      const byBoard = board.msUntil?.(frames[index + 1].move ?? {});
      timer = setTimeout(
        () => {
          goTo(index + 1);
          setPlaying(true);
        },
        byBoard ?? Math.max(MIN_PAUSE_MS, pause) / speed,
      );
    }
    toggle.textContent = timer ? t("Pause") : tc("playback", "Play");
  }

  function playOrPause() {
    if (timer) return stopAt(index);
    if (index === last) goTo(0);
    if (board.setSpeed) board.show(frames[index].play, { event: "resume" });
    setPlaying(true);
  }

  /** @param {number} wanted */
  function stopAt(wanted) {
    setPlaying(false);
    goTo(wanted);
  }

  const speeds = findAll("[data-speed]");
  /** @param {HTMLElement | undefined} chosen */
  function setSpeed(chosen) {
    if (!chosen) return;
    speed = Number(chosen.dataset.speed);
    board.setSpeed?.(speed);
    for (const button of speeds) button.setAttribute("aria-pressed", String(button === chosen));
    setPlaying(Boolean(timer));
  }

  /** @param {number} by */
  const changeSpeed = (by) =>
    setSpeed(speeds[speeds.findIndex((button) => Number(button.dataset.speed) === speed) + by]);

  /** @type {Record<string, () => void>} */
  const keys = {
    " ": playOrPause,
    ArrowLeft: () => stopAt(index - 1),
    ArrowRight: () => stopAt(index + 1),
    ArrowUp: () => changeSpeed(1),
    ArrowDown: () => changeSpeed(-1),
    Home: () => stopAt(0),
    End: () => stopAt(last),
  };
  addEventListener("keydown", (event) => {
    const ownsKey = shortcutOf(event) === " " ? "button, summary, textarea" : "textarea";
    if (!keys[shortcutOf(event)] || hasModifier(event)) return;
    if (event.target instanceof Element && event.target.matches(ownsKey)) return;
    event.preventDefault();
    keys[shortcutOf(event)]();
  });
  toggle.onclick = playOrPause;
  find("#back").onclick = keys.ArrowLeft;
  find("#forward").onclick = keys.ArrowRight;
  for (const button of speeds) button.onclick = () => setSpeed(button);
  document.querySelector("#try-from-here")?.addEventListener("click", () => {
    setPlaying(false);
    // At the end of a game, it goes back to before the last move.
    const made = frames.slice(1, isSolution ? 1 : index + 1);
    const turn = made.filter(({ move, play }) => !move?.event && play.status === "playing").length;
    loadCoach().then(({ tryFrom }) => tryFrom(turn), toastError);
  });
  scrubber.max = String(last);
  scrubber.oninput = () => stopAt(Number(scrubber.value));
  goTo(0);
  setBusy(false);
  if (isSolution && !("paused" in pageData())) setPlaying(true);
}

async function loadFrames() {
  const query = pageData().room ? `?room=${pageData().room}` : "";
  const frames = framesOf(await get(playId ? `/plays/${playId}/replay${query}` : deal));
  return isSolution ? (await loadCoach()).solutionFrames(frames[0]) : frames;
}

setUpPage();
for (const button of findAll("#copy-link")) {
  if (hasShareSheet()) button.textContent = t("Share");
  button.onclick = () =>
    share({ url: publicUrl(`/replay/${game}/${playId}`) }, t("Link copied."), button);
}
for (const button of findAll(".stage button")) button.setAttribute("disabled", "");

Promise.all([loadFrames(), loadBoardModule()])
  .then(([frames, { createBoard }]) => setUpPlayback(frames, createBoard(find(".stage"))))
  .catch(toastError);
