/** Simon's page: whose turn it is, and what the toy's buttons do. */

import { Game } from "../../frame/game.js";
import { card } from "../../frame/result.js";
import { showStats } from "../../frame/stats.js";
import { labelPads, watchPads } from "../../memory/input.js";
import { evenNotes, playNotes, WALL_LEAD_MS } from "../../memory/playback.js";
import { find, formatCount } from "../../shared/dom.js";
import { announce, setStatus, toast } from "../../shared/messages.js";
import { readStored, writeStored } from "../../shared/storage.js";
import { predict } from "./predict.js";
import { BUZZ_MS, createToy, soundOf, stats } from "./toy.js";

/** @import {Move, Play} from "../../shared/types.js" */
/** @import {SimonView} from "./predict.js" */
/** @typedef {"off" | "ready" | "offered" | "showing" | "listening" | "between" | "paused" | "ended"} Phase */

const KEYS = ["KeyQ", "KeyW", "KeyA", "KeyS"];
const GAP_MS = 100;
const BEFORE_ROUND_MS = 800;
const CLASSIC_LIMIT_MS = 3000;
const RESTART_MS = 4000;

/** @param {number} length */
const toneMs = (length) => (length <= 5 ? 420 : length <= 13 ? 320 : 240);

const toy = createToy(find(".stage"));
const classic = /** @type {HTMLInputElement} */ (find("#classic"));
/** @type {Phase} */
let phase = "off";
/** Whatever the current phase is waiting for. Each change of phase calls it off. */
let callOff = () => {};
let releasedAt = 0;
let mistakes = 0;
let wasShown = false;
let isDealing = false;

/** @type {Game<SimonView>} */
const game = new Game({
  predict,
  stats,
  manualStart: true,
  onChange: (play, move) => (move ? follow(play, move) : open(play)),
  onJump: (play) => open(play, "It went on elsewhere. Press Play to go on."),
  onStored: nextRoundIfReady,
  goesOn: restartsItself,
  onAgain: () => start(game.mode),
  summary: ({ status, mode, view }) => ({
    title: status === "won" ? "You win!" : "Game over",
    detail: `A ${mode} game, with ${formatCount(view.mistakes, "mistakes")}.`,
  }),
});
const input = watchPads(toy.pads, () => KEYS, press, release);

/** @param {Phase} next @param {string} [line] */
function enter(next, line) {
  callOff();
  callOff = () => {};
  phase = find(".toy").dataset.phase = next;
  find("#power").setAttribute("aria-pressed", String(next !== "off"));
  for (const pad of toy.pads) pad.setAttribute("aria-disabled", String(next !== "listening"));
  if (line) setStatus(line);
}

/** @param {number} ms @param {() => void} then */
function after(ms, then) {
  const timer = setTimeout(then, ms);
  callOff = () => clearTimeout(timer);
}

/** @param {Play<SimonView>} play @param {string} [offer] With this line, the play waits for Play. */
function open(play, offer) {
  if (isDealing && phase === "off") return queueMicrotask(switchOff);
  toy.reset();
  mistakes = play.view.mistakes;
  classic.checked = play.mode === "classic";
  toy.display(play.view.sequence.length, play.mode);
  if (play.status !== "playing") return enter("ended", "Press Play or Strict for a new game.");
  // A round that is met again may have been seen before, so it is answered afresh.
  wasShown = !isDealing && (play.turn > 0 || play.id === readStored("shown:simon"));
  // A challenge has one attempt, and its first step must not pass while the page still loads.
  if (!wasShown && !isDealing && (play.daily || play.rival)) offer ??= "Press Play to begin.";
  enter(offer ? "offered" : "paused", offer);
  queueMicrotask(resume);
}

function resume() {
  if (phase !== "paused" || document.hidden || document.querySelector(":modal")) return;
  if (wasShown) game.move({ again: true });
  enter("between");
  releasedAt = performance.now();
  nextRoundIfReady();
}

function pause() {
  if (phase !== "showing" && phase !== "listening" && phase !== "between") return;
  toy.reset();
  enter("paused", "Paused.");
}

function nextRoundIfReady() {
  const play = game.play;
  if (phase !== "between" || input.isAnyPadDown() || play?.status !== "playing") return;
  if (play.view.position > 0) return;
  const waited = performance.now() - releasedAt;
  showRound(play, Math.max(BEFORE_ROUND_MS - waited, BEFORE_ROUND_MS / 2), "Watch and listen.");
}

/** @param {Play<SimonView>} play @param {number} leadMs @param {string} line */
function showRound({ id, view: { sequence }, mode, on_wall }, leadMs, line) {
  enter("showing", line);
  toy.display(sequence.length, mode);
  wasShown = false;
  callOff = playNotes(
    evenNotes(sequence, toneMs(sequence.length), GAP_MS),
    on_wall ? WALL_LEAD_MS : leadMs,
    {
      soundOf,
      light(pad, isLit) {
        toy.light(pad, isLit);
        wasShown = true;
        writeStored("shown:simon", id);
      },
      onEnd() {
        // Only now, or a screen reader would talk over the tones.
        announce(sequence.map((pad) => toy.pads[pad].dataset.name).join(", "));
        listen();
      },
    },
  );
}

function listen() {
  enter("listening", "Your turn.");
  if (game.mode === "classic") after(CLASSIC_LIMIT_MS, () => game.move({ timeout: true }));
}

/** @param {number} pad */
function press(pad) {
  if (phase !== "listening") return false;
  toy.down(pad);
  game.move({ press: pad });
  return true;
}

/** @param {number} pad */
function release(pad) {
  toy.up(pad);
  releasedAt = performance.now();
  setTimeout(nextRoundIfReady);
}

/** @param {Play<SimonView>} play @param {Move} move */
function follow(play, move) {
  const slipped = play.view.mistakes > mistakes;
  mistakes = play.view.mistakes;
  if (move.again) return;
  wasShown = false;
  if (slipped) {
    toy.reset();
    toy.signalMistake();
  }
  if (play.status !== "playing") end(play, move);
  else if (slipped) showRound(play, BUZZ_MS + BEFORE_ROUND_MS, "Wrong pad. Here it is again.");
  else if (play.view.position === play.view.sequence.length) enter("between", "Right!");
  else {
    wasShown = true;
    listen();
  }
}

/** @param {Play<SimonView>} play @param {Move} move */
function end(play, move) {
  if (play.status === "won") {
    enter("ended", "Twenty steps. You win!");
    return after(350, toy.signalWin);
  }
  const cause = move.timeout ? "Too slow." : "Wrong pad.";
  enter("ended", `${cause} You scored ${play.score}.`);
  if (restartsItself(play)) after(RESTART_MS, restart);
}

/** @param {Play<SimonView>} play */
function restartsItself(play) {
  return play.status === "lost" && play.mode === "strict" && !play.daily && !play.rival;
}

/** It waits for a player who is using the result card, or is away. */
function restart() {
  if (document.hidden || card.matches(":focus-within, :has(a:hover, button:hover)"))
    after(500, restart);
  else start("strict");
}

/** @param {string} mode */
async function start(mode) {
  if (phase === "off") return toast("Switch the power on first.");
  if (isDealing) return;
  if (phase === "offered") {
    enter("paused");
    return resume();
  }
  pause();
  if (phase === "ended") enter("ended");
  isDealing = true;
  await game.start(mode);
  isDealing = false;
  resume();
}

function switchOff() {
  game.close();
  toy.reset();
  toy.display(null);
  showStats({ Score: 0, Mistakes: 0 });
  enter("off", "Press Power to switch it on.");
}

function switchOn() {
  toy.display(0);
  enter("ready", "Press Play, or Strict for one chance only.");
}

find("#power").onclick = () => (phase === "off" ? switchOn() : switchOff());
find("#start").onclick = () => start(classic.checked ? "classic" : "standard");
find("#strict").onclick = () => start("strict");
classic.checked = game.mode === "classic";
classic.onchange = () =>
  toast(`Play now starts a ${classic.checked ? "classic" : "standard"} game.`);
document.addEventListener("visibilitychange", () => (document.hidden ? pause() : resume()));
labelPads(toy.pads, KEYS);
showStats({ Score: 0, Mistakes: 0 });
