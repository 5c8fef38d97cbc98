/** The replay page: a recorded play on its game's own board. */

import "../shared/mute.js";
import { get } from "../shared/api.js";
import { copyText } from "../shared/clipboard.js";
import { find, findAll } from "../shared/dom.js";
import { hasModifier } from "../shared/keyboard.js";
import { toastError } from "../shared/messages.js";
import { showStats } from "./stats.js";

/** @import {Board, Move, Play} from "../shared/types.js" */
/** @typedef {{play: Play, at_ms: number, move?: Move, seat?: number}} Frame */

// Moves that reached the server in a bunch share one time, and thinking is dull to watch.
const SHORTEST_PAUSE_MS = 180;
const LONGEST_PAUSE_MS = 1200;
const LONGEST_KEPT_PAUSE_MS = 30_000;

const { play: playId, board: boardUrl = "", origin } = find("main").dataset;
const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
const toggle = find("#toggle");

/** @param {any} replay @returns {Frame[]} */
function framesOf(replay) {
  let play = { ...replay, view: replay.opening, turn: 0, score: 0, status: "playing", seats: [] };
  const frames = [/** @type {Frame} */ ({ play, at_ms: 0 })];
  for (const { at_ms, seat, move, changes, score, status } of replay.moves) {
    play = { ...play, view: { ...play.view, ...changes }, turn: play.turn + 1, score, status };
    frames.push({ play, at_ms, move, seat });
  }
  return frames;
}

/** @param {Frame[]} frames @param {Board<any>} board */
function run(frames, board) {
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
    scrubber.setAttribute("aria-valuetext", `Move ${index} of ${last}`);
    find("#place").textContent = `${index} / ${last}`;
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearTimeout(timer);
    timer = 0;
    if (isPlaying && index < last) {
      const longest = board.setSpeed ? LONGEST_KEPT_PAUSE_MS : LONGEST_PAUSE_MS;
      const pause = Math.min(longest, frames[index + 1].at_ms - frames[index].at_ms);
      timer = setTimeout(() => {
        goTo(index + 1);
        setPlaying(true);
      }, Math.max(SHORTEST_PAUSE_MS, pause) / speed);
    }
    toggle.textContent = timer ? "Pause" : "Play";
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
    const taken = event.key === " " ? "button, summary, textarea" : "textarea";
    if (!keys[event.key] || hasModifier(event)) return;
    if (event.target instanceof Element && event.target.matches(taken)) return;
    event.preventDefault();
    keys[event.key]();
  });
  toggle.onclick = playOrPause;
  find("#back").onclick = keys.ArrowLeft;
  find("#forward").onclick = keys.ArrowRight;
  for (const button of speeds) button.onclick = () => setSpeed(button);
  scrubber.max = String(last);
  scrubber.oninput = () => stopAt(Number(scrubber.value));
  goTo(0);
  find(".stage").setAttribute("aria-busy", "false");
}

find("#copy-link").onclick = () =>
  copyText(origin + location.pathname, "Link copied.", find("#copy-link"));
for (const button of findAll(".stage button")) button.setAttribute("disabled", "");

Promise.all([get(`/plays/${playId}/replay`), import(boardUrl)])
  .then(([replay, { createBoard }]) => run(framesOf(replay), createBoard(find(".stage"))))
  .catch(toastError);
