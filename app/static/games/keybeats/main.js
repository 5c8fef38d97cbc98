/** The entry script of KeyBeats' page: connects the instrument to the round machine. */

import { Game } from "../../frame/game.js";
import { watchPads } from "../../memory/input.js";
import { isBoardCovered, pauseOnInterruptions } from "../../memory/interruptions.js";
import { evenNotes, playNotes, WALL_LEAD_MS } from "../../memory/playback.js";
import { confirmRepeat } from "../../memory/repeat-dialog.js";
import { isNextRound, RoundMachine } from "../../memory/rounds.js";
import { lastShownTurn, noteShown } from "../../memory/showings.js";
import { bindStoredSwitch, find } from "../../shared/dom.js";
import { hasModifier, isForBoard } from "../../shared/keyboard.js";
import { announce, setStatus } from "../../shared/messages.js";
import { createInstrument, soundOf, stats } from "./instrument.js";
import { GAP_MS, NOTE_MS, predict } from "./predict.js";
import { RhythmAttempt } from "./rhythm-attempt.js";
import { setUpSettings } from "./settings.js";

/** @import {Phase, Reason, RoundOptions} from "../../memory/rounds.js" */
/** @import {Play} from "../../shared/types.js" */
/** @import {KeyBeatsView} from "./predict.js" */

const LEAD_MS = 350;

const instrument = createInstrument(find(".stage"));
const byEar = bindStoredSwitch("#by-ear", "keybeats:by-ear", false);
const input = watchPads(instrument.buttons, setUpSettings(instrument), press, release);
/** The answer under way, in `rhythm` only. @type {RhythmAttempt | null} */
let attempt = null;

/** @type {Game<KeyBeatsView>} */
const game = new Game({
  predict,
  isExtension: isNextRound,
  stats,
  onChange(play, move) {
    if (!move) return open(play);
    if (!attempt) instrument.showNotes(play.view);
    rounds.onMove(move);
  },
  onJump: (play) => open(play, "jumped"),
  onStored: () => rounds.advance(),
  isAutomatic: (move) => Boolean(move.again),
  summary({ view: { level, tally } }) {
    const notes = Object.entries(tally ?? {}).map(([grade, count]) => `${count} ${grade}`);
    return { title: `Game over at level ${level}`, detail: notes.join(" · ") };
  },
});

/** @type {RoundMachine<KeyBeatsView>} */
const rounds = new RoundMachine({
  game,
  countMistakes: (view) => -view.lives,
  // A wall's lamps show each round at a fixed time, so its sound waits for nothing.
  isAutomatic: (play) => play.on_wall,
  isPadDown: () => input.isAnyPadDown() && !game.play?.on_wall,
  isBlocked: isBoardCovered,
  wasShown: (play) => lastShownTurn(play) === play.turn,
  // A rhythm's first note starts its clock.
  canAnswerWait: ({ view }) => !view.beats || !(view.position || attempt?.notes.length),
  confirmRepeat,
  onEnter,
  playRound,
});

/** @param {Play<KeyBeatsView>} play @param {"jumped"} [holdReason] */
function open(play, holdReason) {
  instrument.reset();
  instrument.showGrade(null);
  instrument.showNotes(play.view);
  rounds.open(holdReason);
}

/** Shows a new phase. @param {Phase} phase @param {Reason} reason */
function onEnter(phase, reason) {
  if (reason === "pressed" || !game.play) return;
  const { view } = game.play;
  const isTimed = phase === "listening" && view.beats;
  attempt = isTimed ? new RhythmAttempt(view, (move) => game.move(move)) : null;
  instrument.showPhase(phase);
  setStatus(statusLine(phase, reason, view));
  if (phase === "ready" || phase === "showing" || reason === "mistake") {
    instrument.showNotes(view, 0);
  }
  if (reason === "interrupted") instrument.reset();
  if (reason === "mistake") instrument.signalMistake();
  if (phase === "between" && reason === "completed") instrument.signalSuccess();
}

/** @param {Phase} phase @param {Reason} reason @param {KeyBeatsView} view */
function statusLine(phase, reason, { level, lives, beats }) {
  if (phase === "ready" && reason === "mistake") {
    return `Missed. ${lives === 1 ? "Last life" : `${lives} lives left`}. Listen again.`;
  }
  return {
    idle: "",
    paused: "Paused. Enter or ▶ to go on.",
    between: reason === "completed" ? "Right!" : "",
    ready: `Level ${level}. Enter or ▶ to listen.`,
    showing: "Listen…",
    listening: beats ? "Your turn. Keep the time." : "Your turn.",
    ended: "Game over.",
  }[phase];
}

/** @type {RoundOptions<KeyBeatsView>["playRound"]} */
function playRound(play, _reason, { onEnd }) {
  const { sequence, beats } = play.view;
  const notes =
    beats?.map((beat, index) => ({ ...beat, pad: sequence[index] })) ??
    evenNotes(sequence, NOTE_MS, GAP_MS);
  return playNotes(notes, play.on_wall ? WALL_LEAD_MS : LEAD_MS, {
    soundOf,
    light(pad, isLit) {
      noteShown(play);
      instrument.endSignal();
      instrument.showGrade(null);
      instrument.light(pad, isLit && !byEar.checked);
    },
    onProgress: instrument.showProgress,
    onEnd() {
      const names = sequence.map((pad) => instrument.buttons[pad].ariaLabel);
      if (!byEar.checked) announce(names.join(", "));
      onEnd();
    },
  });
}

/** @param {number} pad @param {number} time */
function press(pad, time) {
  if (rounds.phase !== "listening" || attempt?.isFull) return false;
  instrument.press(pad);
  if (attempt) {
    instrument.showNotes(attempt.view, attempt.notes.length + 1);
    instrument.showGrade(attempt.press(pad, time));
  } else game.move({ press: pad });
  return true;
}

/** @param {number} pad @param {number} time */
function release(pad, time) {
  instrument.release(pad);
  attempt?.release(pad, time);
  rounds.advance();
}

find("#listen").onclick = () => rounds.requestShow();
// It captures, so that Enter on a focused pad plays the sequence unless the pads are in use.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || event.repeat || hasModifier(event) || !isForBoard(event)) return;
    const isOtherControl =
      event.target instanceof Element && event.target.matches("a, button:not(.pad)");
    if (isOtherControl || rounds.phase === "listening") return;
    event.preventDefault();
    rounds.requestShow();
  },
  { capture: true },
);
pauseOnInterruptions(rounds);
