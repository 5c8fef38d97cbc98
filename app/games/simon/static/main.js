/** The entry script of Simon's page: connects the toy and its buttons to the round machine. */

import { readAddress } from "#frame/address.js";
import { showStats } from "#frame/display.js";
import { Game } from "#frame/game.js";
import { isResultInUse } from "#frame/result.js";
import { findPlay, initialMode } from "#frame/saves.js";
import { pointToFirstMove, vibrateFor } from "#memory/cues.js";
import { labelPads, watchPads } from "#memory/input.js";
import { isBoardCovered, pauseOnInterruptions } from "#memory/interruptions.js";
import { evenNotes, playNotes, WALL_LEAD_MS } from "#memory/playback.js";
import { confirmRepeat } from "#memory/repeat-dialog.js";
import { isNextRound, RoundMachine, WAITING } from "#memory/rounds.js";
import { lastShownTurn, noteShown } from "#memory/showings.js";
import { find, formatCount } from "#shared/dom.js";
import { blurAfterClicks } from "#shared/keyboard.js";
import { announce, setStatus, toast } from "#shared/messages.js";
import { showBestTry } from "./best-try.js";
import { GAP_MS, predict, toneMs } from "./predict.js";
import { BUZZ_MS, createToy, KEYS, soundOf, stats } from "./toy.js";

/** @import {Phase, Reason, RoundOptions} from "#memory/rounds.js" */
/** @import {Move, Play} from "#shared/types.js" */
/** @import {SimonView} from "./predict.js" */

const LEAD_MS = 800;
const CLASSIC_LIMIT_MS = 3000;
const RESTART_MS = 4000;
const NO_STATS = { Score: 0, Mistakes: 0 };

/** The status line, by phase and reason, or else by phase. @type {Record<string, string>} */
const STATUS = {
  "ready challenge": "Press Play to begin.",
  "ready jumped": "It went on elsewhere. Press Play to go on.",
  "ready unfinished": "Your game is waiting. Press Play to go on.",
  "ready warned": "Press Play to go on.",
  "ready reconnected": "The next round is here. Press Play to go on.",
  "between stalled": WAITING,
  between: "",
  "paused interrupted": "Paused. Press Play to go on.",
  "showing mistake": "Wrong pad. Here it is again.",
  showing: "Watch and listen.",
  listening: "Your turn.",
  "between completed": "Right!",
  idle: "",
  "ended opened": "Press Play or Strict for a new game.",
  "ended completed": "Twenty steps. You win!",
};

const toy = createToy(find(".stage"));
const classic = /** @type {HTMLInputElement} */ (find("#classic"));
const input = watchPads(toy.buttons, () => KEYS, press, release);
const address = readAddress();
/** Whether the page's link asks for a strict game, and none has been opened yet. */
let isStrictDue = address.mode === "strict";
let isOn = false;
let isDealing = false;
let releasedAt = 0;
/** Where the Classic switch stood when the open play was opened. */
let wasClassicOn = false;
/** The game that was under way when the power went off. @type {Play | null} */
let switchedOff = null;
/** Settles when the server has that game's moves. @type {Promise<unknown> | undefined} */
let stored;

/** @type {Game<SimonView>} */
const game = new Game({
  predict,
  isExtension: isNextRound,
  stats,
  manualStart: true,
  onChange: (play, move) => (move ? rounds.onMove(move) : open(play, holdReason(play))),
  onJump: (play) => open(play, "jumped"),
  onStored: () => rounds.advance(),
  onClose: () => rounds.close(),
  onNewGame: () => newGame(game.mode),
  isAutomatic: (move) => Boolean(move.again || move.timeout),
  restartsItself,
  summary: ({ status, mode, view }) => ({
    title: status === "won" ? "You win!" : "Game over",
    // The leaderboard counts the mistakes up to the last completed round, which a win ends with.
    detail:
      status === "won"
        ? `A ${mode} game, with ${formatCount(view.mistakes, "mistakes")}.`
        : `A ${mode} game.`,
  }),
});

/** @type {RoundMachine<SimonView>} */
const rounds = new RoundMachine({
  game,
  countMistakes: (view) => view.mistakes,
  isAutomatic: () => true,
  isBlocked: () => isDealing || isBoardCovered(),
  isPadDown: input.isAnyPadDown,
  wasShown: (play, isFirstShowing) => isFirstShowing && mayHaveSeen(play),
  canAnswerWait: (play) => play.mode !== "classic",
  confirmRepeat,
  onEnter,
  playRound,
});

/**
 * Tells whether a play's round may have been seen before it was opened. It shows by itself, so
 * one that was begun on another device counts as seen.
 *
 * @param {Play} play
 */
function mayHaveSeen(play) {
  const turn = lastShownTurn(play);
  return turn === undefined ? play.turn > 0 : turn === play.turn;
}

/**
 * Says why a play waits for Play. Its round must not pass while a page that the player has just
 * come to still loads. A reload, or a link to the very play, goes straight on.
 *
 * @param {Play} play
 */
function holdReason(play) {
  if (!game.isStarting) return undefined;
  if ((play.daily || play.rival) && !play.turn && !mayHaveSeen(play)) return "challenge";
  return play.id === address.play ? undefined : "unfinished";
}

/** @param {Play<SimonView>} play @param {Parameters<typeof rounds.open>[0]} hold */
function open(play, hold) {
  // The power went off while this play was being dealt.
  if (isDealing && !isOn) return queueMicrotask(switchOff);
  isOn = true;
  isStrictDue = false;
  switchedOff = null;
  toy.reset();
  toy.display(play.view.sequence.length, play.mode);
  // The switch is about Play, so a strict game leaves it as it is.
  if (play.mode !== "strict") classic.checked = play.mode === "classic";
  wasClassicOn = classic.checked;
  rounds.open(hold);
}

/**
 * Shows a new phase, and starts its timer.
 *
 * @param {Phase} phase @param {Reason} reason @param {Move} [move]
 */
function onEnter(phase, reason, move) {
  toy.showPhase(phase, isOn);
  pointToFirstMove(phase, game.play?.view, find("#start"), toy.buttons);
  vibrateFor(phase, reason);
  const line = STATUS[`${phase} ${reason}`] ?? STATUS[phase];
  if (line !== undefined) setStatus(line);
  if (reason === "interrupted" || reason === "mistake") toy.reset();
  if (reason === "mistake") toy.signalMistake();
  if (phase === "listening" && game.mode === "classic") {
    rounds.setTimer(CLASSIC_LIMIT_MS, () => game.move({ timeout: true }));
  }
  if (phase === "ended" && move && game.play) onGameOver(game.play, move);
}

/** @param {Play<SimonView>} play @param {Move} move */
function onGameOver(play, move) {
  if (play.status === "won") return rounds.setTimer(350, toy.signalWin);
  setStatus(`${move.timeout ? "Too slow." : "Wrong pad."} You scored ${play.score}.`);
  if (restartsItself(play)) rounds.setTimer(RESTART_MS, restart);
}

/** @type {RoundOptions<SimonView>["playRound"]} */
function playRound(play, reason, { onShown, onEnd }) {
  const { view, mode, on_wall } = play;
  const { sequence } = view;
  toy.display(sequence.length, mode);
  const notes = evenNotes(sequence, toneMs(sequence.length), GAP_MS);
  return playNotes(notes, on_wall ? WALL_LEAD_MS : leadMs(reason), {
    soundOf,
    light(pad, isLit) {
      toy.light(pad, isLit);
      onShown();
      noteShown(play);
    },
    onEnd() {
      // Only now, or a screen reader would talk over the tones.
      announce(sequence.map((pad) => toy.buttons[pad].dataset.name).join(", "));
      onEnd();
    },
  });
}

/**
 * Returns the silence before a round. Waiting for the server counts toward it.
 *
 * @param {Reason} reason
 */
function leadMs(reason) {
  if (reason === "mistake") return BUZZ_MS + LEAD_MS;
  if (reason !== "completed") return LEAD_MS;
  return Math.max(LEAD_MS - (performance.now() - releasedAt), LEAD_MS / 2);
}

/** @param {number} pad */
function press(pad) {
  if (rounds.phase !== "listening") return false;
  toy.press(pad);
  game.move({ press: pad });
  return true;
}

/** @param {number} pad */
function release(pad) {
  toy.release(pad);
  releasedAt = performance.now();
  setTimeout(() => rounds.advance());
}

/** @param {Play<SimonView>} play */
function restartsItself(play) {
  const { status, mode, daily, rival, room } = play;
  return status === "lost" && mode === "strict" && !daily && !rival && !room;
}

/** Starts the next strict game, once the player is back and has left the result card. */
function restart() {
  if (isBoardCovered() || isResultInUse()) return rounds.setTimer(500, restart);
  if (game.play) showBestTry(game.play);
  newGame("strict");
}

/** Tells whether the game waits, for Play or for the server. */
const isWaiting = () =>
  ["ready", "paused"].includes(rounds.phase) ||
  (rounds.phase === "between" && game.play?.view.position === game.play?.view.sequence.length);

/** Returns the game that a new one would replace, if the player has made a move in it. */
function unfinishedPlay() {
  const play = game.play ?? switchedOff;
  return play?.status === "playing" && play.turn ? play : null;
}

/** Goes on with a game that waits, unless the Classic switch now asks for another kind. */
function pressPlay() {
  if (isWaiting() && classic.checked === wasClassicOn) rounds.requestShow();
  else askForNewGame(classic.checked ? "classic" : isStrictDue ? "strict" : "standard");
}

function pressStrict() {
  if (isWaiting() && game.mode === "strict") rounds.requestShow();
  else askForNewGame("strict");
}

/** Starts a game, but asks first if another is under way. @param {string} mode */
function askForNewGame(mode) {
  const play = unfinishedPlay();
  // A room has one attempt open at a time, and goes on with that.
  if (game.contest && game.play?.status === "playing") return rounds.requestShow();
  if (!play || game.contest) return void newGame(mode);
  const dialog = /** @type {HTMLDialogElement} */ (find("#replace"));
  find("[data-part=go-on]", dialog).onclick = () => game.play || reopen(play.id);
  find("[data-part=new]", dialog).onclick = () => newGame(mode);
  dialog.showModal();
}

/** Goes on with the game that the power cut short. @param {string} id */
async function reopen(id) {
  switchOn();
  setStatus(WAITING);
  await stored;
  const play = await findPlay(id);
  if (!isOn || game.play || isDealing) return;
  if (play) game.open(play);
  else switchOn();
}

/** @param {string} mode */
async function newGame(mode) {
  if (!isOn) switchOn();
  if (isDealing) return;
  rounds.pause();
  rounds.cancel();
  isDealing = true;
  await game.newGame(mode);
  isDealing = false;
  rounds.resume();
}

function switchOff() {
  isOn = false;
  switchedOff = unfinishedPlay();
  stored = game.drained ?? stored;
  game.close();
  toy.reset();
  toy.display(null);
  showStats(NO_STATS);
  setStatus("Press Play to switch it on and start.");
}

function switchOn() {
  isOn = true;
  toy.showPhase("idle", isOn);
  toy.display(0);
  setStatus(
    isStrictDue ? "Press Play for a strict game." : "Press Play, or Strict for one chance only.",
  );
}

find("#power").onclick = () => (isOn ? switchOff() : switchOn());
find("#start").onclick = pressPlay;
find("#strict").onclick = pressStrict;
blurAfterClicks(find(".knobs"));
classic.checked = initialMode(address.mode) === "classic";
classic.onchange = () =>
  toast(`Play now starts a ${classic.checked ? "classic" : "standard"} game.`);
pauseOnInterruptions(rounds);
labelPads(toy.buttons, () => KEYS);
pointToFirstMove("idle", undefined, find("#start"), toy.buttons);
showStats(NO_STATS);
