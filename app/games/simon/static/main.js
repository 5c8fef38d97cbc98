/** The entry script of Simon's page: connects the toy and its buttons to the round machine. */

import { readAddress } from "#frame/address.js";
import { showMode, showStats } from "#frame/display.js";
import { showFirstMove } from "#frame/first-move.js";
import { Game } from "#frame/game.js";
import { pointToFirstMove, vibrateFor } from "#memory/cues.js";
import { labelPads, watchPads } from "#memory/input.js";
import { isBoardCovered, pauseOnInterruptions } from "#memory/interruptions.js";
import { evenNotes, playNotes, WALL_LEAD_MS } from "#memory/playback.js";
import { confirmRepeat } from "#memory/repeat-dialog.js";
import { isNextRound, RoundMachine } from "#memory/rounds.js";
import { lastShownTurn, noteShown } from "#memory/showings.js";
import { find } from "#shared/dom.js";
import { blurAfterClicks } from "#shared/keyboard.js";
import { announce, setStatus } from "#shared/messages.js";
import { Controls } from "./controls.js";
import { askForPartySize, showPlayers } from "./party.js";
import { GAP_MS, isAdding, partyOf, predict, toneMs } from "./predict.js";
import { BUZZ_MS, countOf, createToy, KEYS, NO_STATS, soundOf, stats } from "./toy.js";
import { statusLine, summary } from "./words.js";

/** @import {Phase, Reason, RoundOptions} from "#memory/rounds.js" */
/** @import {Move, Play} from "#shared/types.js" */
/** @import {SimonView} from "./predict.js" */

const LEAD_MS = 800;
const CLASSIC_LIMIT_MS = 3000;
const RESTART_MS = 4000;
/** The modes in which a wrong pad need not end the game. */
const MODES_WITH_END_BUTTON = ["standard", "party"];

const toy = createToy(find(".stage"));
const input = watchPads(toy.buttons, () => KEYS, press, release);
const address = readAddress();
let releasedAt = 0;

/** @type {Game<SimonView>} */
const game = new Game({
  predict,
  isExtension: isNextRound,
  stats,
  summary,
  manualStart: true,
  onChange: (play, move) =>
    move && !move.players ? rounds.onMove(move) : open(play, holdReason(play)),
  onJump: (play) => open(play, "jumped"),
  onStored: () => rounds.advance(),
  onStarted: () => game.play || showMode(controls.playMode),
  onClose: () => rounds.close(),
  onGivenUp: (id) => controls.onGivenUp(id),
  onNewGame: () => controls.playAgain(),
  onChooseMode: (mode) => controls.choose(mode),
  isAutomatic: (move) => Boolean(move.again || move.timeout),
  restartsItself,
});

/** @type {RoundMachine<SimonView>} */
const rounds = new RoundMachine({
  game,
  countMistakes: (view) => view.mistakes,
  // In a party the device must first reach the next player.
  isAutomatic: (play) => play.mode !== "party" || isAdding(play),
  isAdding,
  isBlocked: () => controls.isDealing || isBoardCovered(),
  isPadDown: input.isAnyPadDown,
  wasShown: (play, isFirstShowing) => isFirstShowing && mayHaveSeen(play),
  canAnswerWait: (play) => play.mode !== "classic",
  confirmRepeat,
  onEnter,
  playRound,
});

const controls = new Controls(game, rounds, toy);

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
  if (controls.isDealing && !controls.isOn) return queueMicrotask(() => controls.switchOff());
  controls.onOpened();
  toy.reset();
  toy.display(countOf(play), play.mode);
  askForPartySize(play, (players) => game.move({ players }));
  rounds.open(hold);
}

/**
 * Shows a new phase, and starts its timer.
 *
 * @param {Phase} phase @param {Reason} reason @param {Move} [move]
 */
function onEnter(phase, reason, move) {
  const { play } = game;
  const party = partyOf(play);
  toy.showPhase(phase, controls.isOn);
  showPlayers(party);
  find("#end").hidden = play?.status !== "playing" || !MODES_WITH_END_BUTTON.includes(play.mode);
  if (party && play && phase !== "idle") toy.display(countOf(play), play.mode);
  if (party) showFirstMove(null);
  else pointToFirstMove(phase, play?.view, find("#start"), toy.buttons);
  vibrateFor(phase, reason);
  const line = statusLine(play, phase, reason, move);
  if (line !== undefined) setStatus(line);
  if (reason === "interrupted" || reason === "mistake") toy.reset();
  if (reason === "mistake") toy.signalMistake();
  if (phase === "listening" && game.mode === "classic") {
    rounds.setTimer(CLASSIC_LIMIT_MS, () => game.move({ timeout: true }));
  }
  if (phase !== "ended" || !move || !play) return;
  if (play.status === "won") rounds.setTimer(party ? BUZZ_MS : 350, toy.signalWin);
  else if (restartsItself(play)) rounds.setTimer(RESTART_MS, () => controls.restart());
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

find("#power").onclick = () => controls.pressPower();
find("#start").onclick = () => controls.pressPlay();
find("#strict").onclick = () => controls.pressStrict();
find("#end").onclick = () => controls.askToEnd();
find("#go-on").onclick = () => controls.goOn();
blurAfterClicks(find(".knobs"));
pauseOnInterruptions(rounds);
labelPads(toy.buttons, () => KEYS);
pointToFirstMove("idle", undefined, find("#start"), toy.buttons);
showStats(NO_STATS);
