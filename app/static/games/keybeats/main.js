/** KeyBeats' page: listen once, then play it back. */

import { Game } from "../../frame/game.js";
import { watchPads } from "../../memory/input.js";
import { evenNotes, playNotes, WALL_LEAD_MS } from "../../memory/playback.js";
import { bindStoredSwitch, find } from "../../shared/dom.js";
import { hasModifier, isForBoard } from "../../shared/keyboard.js";
import { announce, setStatus } from "../../shared/messages.js";
import { readStored, writeStored } from "../../shared/storage.js";
import { createInstrument, soundOf, stats } from "./instrument.js";
import { predict } from "./predict.js";
import { RhythmAttempt } from "./rhythm-attempt.js";
import { setUpSettings } from "./settings.js";

/** @import {Move, Play} from "../../shared/types.js" */
/** @import {KeyBeatsView} from "./predict.js" */
/** @typedef {"ready" | "showing" | "listening" | "between" | "paused" | "ended"} Phase */

const NOTE_MS = 320;
const GAP_MS = 130;
const LEAD_MS = 350;

const instrument = createInstrument(find(".stage"));
const listenButton = find("#listen");
const byEar = bindStoredSwitch("#by-ear", "keybeats:by-ear", false);
/** @type {Phase} */
let phase = "ended";
let stopShowing = () => {};
/** @type {RhythmAttempt | null} */
let take = null;
let lives = 0;
/** Enter came before the server's next level, or while the last key was down. */
let isEager = false;

/** @type {Game<KeyBeatsView>} */
const game = new Game({
  predict,
  stats,
  summary,
  onChange: (play, move) => (move ? follow(play, move) : open(play)),
  onStored: nextLevelIfReady,
});
const input = watchPads(instrument.pads, setUpSettings(instrument), press, release);

/** @param {Phase} next @param {string} line */
function enter(next, line) {
  stopShowing();
  stopShowing = () => {};
  phase = find(".instrument").dataset.phase = next;
  take = null;
  listenButton.setAttribute("aria-disabled", String(next !== "ready" && next !== "between"));
  for (const pad of instrument.pads)
    pad.setAttribute("aria-disabled", String(next !== "listening"));
  if (next === "ready") showProgress(0);
  setStatus(line);
}

/** @param {number} fraction */
function showProgress(fraction) {
  /** @type {HTMLProgressElement} */ (find("#progress")).value = fraction;
}

/** @param {Play<KeyBeatsView>} play */
function open(play) {
  instrument.reset();
  instrument.showGrade(null);
  instrument.showNotes(play.view);
  lives = play.view.lives;
  isEager = false;
  if (play.status !== "playing") return enter("ended", "Game over.");
  enter("paused", "Paused.");
  queueMicrotask(resume);
}

function resume() {
  if (phase !== "paused" || document.hidden) return;
  enter("between", "");
  nextLevelIfReady();
}

function pause() {
  if (phase !== "showing" && phase !== "listening") return;
  instrument.reset();
  enter("paused", "Paused.");
}

/** @param {Play} play */
const tryName = (play) => `${play.id} ${play.turn}`;

function nextLevelIfReady() {
  const play = game.play;
  if (phase !== "between" || !play || play.view.position === play.view.level) return;
  instrument.showNotes(play.view, 0);
  offer(`Level ${play.view.level}. Enter or ▶ to listen.`);
}

/** @param {string} line */
function offer(line) {
  enter("ready", line);
  if (game.play?.on_wall) showLevel(WALL_LEAD_MS);
  else if (isEager) showLevel();
}

function showLevel(leadMs = LEAD_MS) {
  const play = game.play;
  isEager = phase === "between" || (phase === "ready" && input.isAnyPadDown() && !play?.on_wall);
  if (phase !== "ready" || isEager || !play) return;
  enter("showing", "Listen…");
  // A try that was heard, or begun, is heard and answered afresh.
  if (play.view.position || readStored("shown:keybeats") === tryName(play))
    game.move({ again: true });
  writeStored("shown:keybeats", tryName(game.play ?? play));
  const { sequence, beats } = play.view;
  const notes = beats?.map((beat, index) => ({ ...beat, pad: sequence[index] }));
  stopShowing = playNotes(notes ?? evenNotes(sequence, NOTE_MS, GAP_MS), leadMs, {
    soundOf,
    light(pad, isLit) {
      instrument.endSignal();
      instrument.showGrade(null);
      instrument.light(pad, isLit && !byEar.checked);
    },
    onProgress: showProgress,
    onEnd() {
      if (!byEar.checked)
        announce(sequence.map((pad) => instrument.pads[pad].ariaLabel).join(", "));
      enter("listening", beats ? "Your turn. Keep the time." : "Your turn.");
      if (beats) take = new RhythmAttempt(play.view, (move) => game.move(move));
    },
  });
}

/** @param {number} pad @param {number} time */
function press(pad, time) {
  if (phase !== "listening" || take?.isFull) return false;
  instrument.down(pad);
  if (take) {
    instrument.showNotes(take.view, take.notes.length + 1);
    instrument.showGrade(take.down(pad, time));
  } else game.move({ press: pad });
  return true;
}

/** @param {number} pad @param {number} time */
function release(pad, time) {
  instrument.up(pad);
  take?.up(pad, time);
  if (isEager) showLevel();
}

/** @param {Play<KeyBeatsView>} play @param {Move} move */
function follow({ view, status }, move) {
  const slipped = view.lives < lives;
  lives = view.lives;
  if (!take || slipped) instrument.showNotes(view);
  if (move.again) return;
  if (slipped) instrument.signalMistake();
  if (status !== "playing") enter("ended", "Game over.");
  else if (slipped)
    offer(`Missed. ${lives === 1 ? "Last life" : `${lives} lives left`}. Listen again.`);
  else if (view.position === view.level) {
    instrument.signalSuccess();
    enter("between", "Right!");
  }
}

/** @param {Play<KeyBeatsView>} play */
function summary({ view: { level, tally } }) {
  const notes = Object.entries(tally ?? {}).map(([grade, count]) => `${count} ${grade}`);
  return { title: `Game over at level ${level}`, detail: notes.join(" · ") };
}

listenButton.addEventListener("click", () => showLevel());
// It comes first, so that Enter on a focused pad listens whenever there is nothing to play.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || event.repeat || hasModifier(event) || !isForBoard(event)) return;
    const isOwnControl =
      event.target instanceof Element && event.target.matches("a, button:not(.pad)");
    if (isOwnControl || phase === "listening") return;
    event.preventDefault();
    showLevel();
  },
  { capture: true },
);
document.addEventListener("visibilitychange", () => (document.hidden ? pause() : resume()));
