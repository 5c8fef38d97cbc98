/** The entry script of KeyBeats' page: connects the instrument to the round machine. */

import { Game } from "#frame/game.js";
import { pointToFirstMove, vibrateFor } from "#memory/cues.js";
import { watchPads } from "#memory/input.js";
import { isBoardCovered, pauseOnInterruptions } from "#memory/interruptions.js";
import { playNotes, WALL_LEAD_MS } from "#memory/playback.js";
import { confirmRepeat } from "#memory/repeat-dialog.js";
import { isNextRound, RoundMachine } from "#memory/rounds.js";
import { lastShownTurn, noteShown } from "#memory/showings.js";
import { playSound } from "#shared/audio.js";
import { bindStoredSwitch, find } from "#shared/dom.js";
import { t, tn } from "#shared/i18n.js";
import { hasModifier, isForBoard, shortcutOf } from "#shared/keyboard.js";
import { announce, setStatus, toast } from "#shared/messages.js";
import { createInstrument, soundOf, stats } from "./instrument.js";
import { LessonOffer } from "./lesson/offer.js";
import { arrange, BACKING_SECONDS, backingOf, stepSound } from "./music.js";
import { predict } from "./predict.js";
import { COUNT_IN_MS, createPulse } from "./pulse.js";
import { RhythmAttempt } from "./rhythm-attempt.js";
import { setUpMidi, setUpSettings } from "./settings.js";
import { statusLine } from "./status.js";

/** @import {Phase, Reason, RoundOptions} from "#memory/rounds.js" */
/** @import {Play} from "#shared/types.js" */
/** @import {KeyBeatsView} from "./predict.js" */

const LEAD_MS = 350;
/** The pause before a level that follows by itself, by its reason. @type {Record<string, number>} */
const PAUSES_MS = { completed: 1100, mistake: 1600 };

const instrument = createInstrument(find(".stage"));
const byEar = bindStoredSwitch("#by-ear", "keybeats:by-ear", false);
const waits = bindStoredSwitch("#wait", "keybeats:wait", false);
const pulse = createPulse(instrument.showBeat);
const input = watchPads(instrument.buttons, setUpSettings(instrument), press, release);
const lesson = new LessonOffer("rhythm", async () =>
  (await import("./lesson/rhythm.js")).teachOn(instrument, showAfterLesson),
);
/** The answer under way, in `rhythm` only. @type {RhythmAttempt | null} */
let attempt = null;
/** Whether the player has started the open play, and nothing has interrupted it since. */
let isUnderWay = false;
/** The mode of the open play, if that has ended. */
let endedMode = "";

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
  onClose() {
    rounds.close();
    pulse.stop();
    instrument.showPhase("idle");
    setStatus("");
    attempt = null;
  },
  isAutomatic: (move) => Boolean(move.again),
  summary({ view: { level, tally } }) {
    const notes = tally
      ? [
          tn("{count} perfect", "{count} perfect", tally.perfect),
          tn("{count} great", "{count} great", tally.great),
          tn("{count} good", "{count} good", tally.good),
          tn("{count} miss", "{count} miss", tally.miss),
          tn("{count} early", "{count} early", tally.early),
          tn("{count} late", "{count} late", tally.late),
        ]
      : [];
    return {
      title: t("Game over at level {number}", { number: level }),
      detail: notes.join(" · "),
    };
  },
});

/** @type {RoundMachine<KeyBeatsView>} */
const rounds = new RoundMachine({
  game,
  countMistakes: (view) => -view.lives,
  // A wall's lamps show each round at a fixed time, so its sound waits for nothing.
  isAutomatic: (play) => play.on_wall || (isUnderWay && !waits.checked),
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
  find("#open-lesson").hidden = !play.view.beats || play.on_wall;
  instrument.reset();
  instrument.showGrade(null);
  instrument.showNotes(play.view);
  // "Play again" is start enough, and so is a room's countdown.
  const isFresh = !play.turn && lastShownTurn(play) === undefined;
  isUnderWay = isFresh && (play.mode === endedMode || Boolean(play.room));
  rounds.open(holdReason);
  // On the button that dealt this game, Enter would deal another.
  if (
    !holdReason &&
    play.status === "playing" &&
    document.activeElement?.matches("button:focus-visible")
  ) {
    find("#listen").focus({ preventScroll: true });
  }
}

/** Shows a new phase. @param {Phase} phase @param {Reason} reason */
function onEnter(phase, reason) {
  lesson.close();
  vibrateFor(phase, reason);
  if (reason === "pressed" || !game.play) return;
  const { view } = game.play;
  pointToFirstMove(phase, view, find("#listen"), instrument.buttons);
  const isTimed = phase === "listening" && view.beats;
  attempt = isTimed ? new RhythmAttempt(view, (move) => game.move(move)) : null;
  instrument.showPhase(phase);
  setStatus(statusLine(phase, reason, view, game.mode));
  endedMode = phase === "ended" ? game.mode : "";
  if (phase === "showing") isUnderWay = true;
  if (phase === "listening") instrument.showNotes(view);
  if (reason !== "shown") pulse.stop();
  if (reason === "interrupted") isUnderWay = false;
  if (reason === "interrupted") instrument.reset();
  if (reason === "mistake") instrument.signalMistake();
  if (phase === "between" && reason === "completed") instrument.signalSuccess();
}

function showAfterLesson() {
  if (!game.play) return;
  instrument.showPhase(rounds.phase);
  instrument.showNotes(game.play.view);
}

/** @type {RoundOptions<KeyBeatsView>["playRound"]} */
function playRound(play, reason, { onEnd }) {
  const { sequence, beats } = play.view;
  const pauseMs = (PAUSES_MS[reason] ?? LEAD_MS) + (beats ? COUNT_IN_MS : 0);
  const leadMs = play.on_wall ? WALL_LEAD_MS : pauseMs;
  let hasBegun = false;
  if (beats) pulse.accompany(play.view, leadMs);
  return playNotes(arrange(play.view), leadMs, {
    soundOf: (pad, step) => stepSound(step, soundOf(pad)),
    light(pad, isLit) {
      noteShown(play);
      // The last try's marks stay on the display until this moment.
      if (!hasBegun) {
        hasBegun = true;
        instrument.endSignal();
        instrument.showGrade(null);
        instrument.showNotes(play.view, 0);
      }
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
  if (lesson.current) return lesson.current.press(pad, time);
  if (rounds.phase !== "listening" || attempt?.isFull || !game.play) return false;
  const { view } = game.play;
  const index = attempt ? attempt.notes.length : view.position;
  const step = arrange(view)[index];
  instrument.press(pad);
  if (step.pad === pad) playSound(backingOf(step), BACKING_SECONDS);
  if (attempt) {
    if (index === 0) pulse.follow(view, time);
    // A miss ends the attempt.
    const played = attempt;
    const verdict = played.press(pad, time);
    instrument.showNotes(played.view, index + Number(verdict.grade !== "miss"), played.holds);
    instrument.showGrade(verdict);
  } else game.move({ press: pad });
  return true;
}

/** @param {number} pad @param {number} time */
function release(pad, time) {
  lesson.current?.release(pad, time);
  instrument.release(pad);
  // The last note's release ends the attempt.
  const played = attempt;
  const hold = played?.release(pad, time);
  if (played && hold) {
    instrument.showHold(hold);
    instrument.showNotes(played.view, played.notes.length, played.holds);
  }
  rounds.advance();
}

/** Plays the sequence, or after the end of a game starts the next. */
function playSequence() {
  if (rounds.phase === "ended") find("#result [data-new-game]").click();
  else if (rounds.phase !== "listening") rounds.requestShow();
}

/** Does what ▶ does. A player's first rhythm comes after the lesson, unless others would wait. */
function start() {
  const { play } = game;
  const isFirstRhythm = play?.view.beats && !play.turn && rounds.phase === "ready";
  lesson.start(playSequence, Boolean(isFirstRhythm && !play.room && !play.on_wall));
}

// ▶ is dark during the lesson, so that a double tap does not skip it.
find("#listen").onclick = () => lesson.current?.isPassed === false || start();
find("#open-lesson").onclick = () => {
  // Cutting a showing or an answer short would cost a repeat.
  const isBusy = ["between", "showing"].includes(rounds.phase) || attempt?.notes.length;
  if (isBusy) return toast(t("You can try a hold before you start your next answer."));
  pulse.stop();
  lesson.open();
};
// It captures, so that Enter on a focused pad plays the sequence unless the pads are in use.
addEventListener(
  "keydown",
  (event) => {
    if (shortcutOf(event) !== "Enter" || event.repeat || hasModifier(event) || !isForBoard(event))
      return;
    const isOtherControl =
      event.target instanceof Element && event.target.matches("a, summary, button:not(.pad)");
    if (isOtherControl || (rounds.phase === "listening" && !lesson.current)) return;
    event.preventDefault();
    start();
  },
  { capture: true },
);
setUpMidi({ instrument, input, onStart: start });
pauseOnInterruptions(rounds);
