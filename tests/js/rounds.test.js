import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isNextRound, MAX_WAIT_MS, RoundMachine } from "#memory/rounds.js";
import { predict } from "../../app/games/simon/static/predict.js";
import { settle } from "./fake-browser.js";

/**
 * Opens a game of Simon on the series 0, 1. `state` holds what the page would tell the machine,
 * and `log()` takes the phases entered so far, as "phase reason".
 */
async function setUp({ mode = "standard", status = "playing", position = 0, hold, ...given } = {}) {
  const state = { isAutomatic: true, isBlocked: false, isPadDown: false, ...given };
  const { ranked = true, repeatsLeft = 3, canAnswerWait = true } = given;
  const [entered, moves, showings, questions] = [[], [], [], []];
  const view = { sequence: [0, 1], position, mistakes: 0 };
  const game = {
    play: { mode, status, view, ranked, repeats_left: repeatsLeft },
    move(move) {
      moves.push(move);
      game.play = { ...game.play, ...predict(game.play, move) };
      rounds.onMove(move);
    },
  };
  const rounds = new RoundMachine({
    game,
    countMistakes: (view) => view.mistakes,
    isAutomatic: () => state.isAutomatic,
    isBlocked: () => state.isBlocked,
    isPadDown: () => state.isPadDown,
    wasShown: (_, isFirstShowing) => isFirstShowing && Boolean(state.wasShown),
    canAnswerWait: () => canAnswerWait,
    confirmRepeat({ repeats_left }, choices) {
      const question = { left: repeats_left, isWithdrawn: false, ...choices };
      questions.push(question);
      return () => {
        question.isWithdrawn = true;
      };
    },
    onEnter: (phase, reason) => entered.push(`${phase} ${reason}`),
    playRound({ view }, _, report) {
      const showing = { view, isStopped: false, ...report };
      showings.push(showing);
      return () => {
        showing.isStopped = true;
      };
    },
  });
  rounds.open(hold);
  await settle();
  return {
    rounds,
    game,
    state,
    moves,
    showings,
    questions,
    log: () => entered.splice(0),
    /** Lets the current showing run to its end, and presses pads. */
    answer(...pads) {
      showings.at(-1).onShown();
      showings.at(-1).onEnd();
      for (const press of pads) game.move({ press });
    },
    receiveNextRound() {
      const { view } = game.play;
      game.play = { ...game.play, view: { ...view, sequence: [...view.sequence, 2], position: 0 } };
      rounds.advance();
    },
  };
}

const repeats = (moves) => moves.filter((move) => move.again).length;

test("a round is shown and answered, and the next waits for the server", async () => {
  const { rounds, answer, receiveNextRound, showings, moves, log } = await setUp();
  deepEqual(log(), ["paused opened", "between resumed", "showing resumed"]);
  answer(0, 1);
  rounds.advance();
  deepEqual(log(), ["listening shown", "listening pressed", "between completed"]);
  receiveNextRound();
  deepEqual([log(), showings[1].view.sequence], [["showing completed"], [0, 1, 2]]);
  equal(repeats(moves), 0);
});

test("the next round waits until the last pad is released", async () => {
  const { rounds, state, answer, receiveNextRound } = await setUp();
  answer(0, 1);
  state.isPadDown = true;
  receiveNextRound();
  equal(rounds.phase, "between");
  state.isPadDown = false;
  rounds.advance();
  equal(rounds.phase, "showing");
});

test("a mistake shows the round again, and that is no repeat", async () => {
  const { answer, moves, showings, log } = await setUp();
  answer(0, 3);
  deepEqual([log().at(-1), showings.length, repeats(moves)], ["showing mistake", 2, 0]);
  answer(0);
  equal(log().at(-1), "listening pressed");
});

test("a fatal mistake ends the game, and nothing restarts it", async () => {
  const { rounds, answer, log } = await setUp({ mode: "strict" });
  answer(3);
  equal(log().at(-1), "ended mistake");
  for (const method of ["pause", "resume", "requestShow", "advance"]) rounds[method]();
  deepEqual(log(), []);
});

test("a finished play opens as ended", async () => {
  deepEqual((await setUp({ status: "lost" })).log(), ["ended opened"]);
});

test("a manual game shows each round once, and only on request", async () => {
  const { rounds, answer, receiveNextRound, showings, log } = await setUp({ isAutomatic: false });
  equal(log().at(-1), "ready resumed");
  rounds.requestShow();
  rounds.requestShow();
  answer(3);
  deepEqual(log(), ["showing requested", "listening shown", "ready mistake"]);
  rounds.requestShow();
  answer(0, 1);
  receiveNextRound();
  deepEqual([log().at(-1), showings.length], ["ready completed", 2]);
});

test("a request that comes before the next round, or under a held pad, is kept", async () => {
  const { rounds, state, answer, receiveNextRound } = await setUp({ isAutomatic: false });
  rounds.requestShow();
  answer(0, 1);
  state.isPadDown = true;
  rounds.requestShow();
  receiveNextRound();
  equal(rounds.phase, "ready");
  state.isPadDown = false;
  rounds.advance();
  equal(rounds.phase, "showing");
});

test("a held play makes no move until the player asks", async () => {
  const { rounds, moves, log } = await setUp({ hold: "jumped", position: 1 });
  rounds.advance();
  rounds.resume();
  deepEqual([log(), moves], [["ready jumped"], []]);
  rounds.requestShow();
  deepEqual([log(), moves], [["showing requested"], [{ again: true }]]);
});

test("a pause stops the showing, and counts as a repeat only if any of it was seen", async () => {
  const { rounds, moves, showings } = await setUp();
  rounds.pause();
  deepEqual([rounds.phase, showings[0].isStopped], ["paused", true]);
  rounds.resume();
  equal(repeats(moves), 0);
  showings[1].onShown();
  rounds.pause();
  rounds.resume();
  deepEqual([rounds.phase, repeats(moves)], ["showing", 1]);
});

test("a pause in mid-answer starts the answer over", async () => {
  const { rounds, answer, moves, showings } = await setUp();
  answer(0);
  rounds.pause();
  rounds.resume();
  deepEqual([repeats(moves), showings[1].view.position], [1, 0]);
});

test("a pause between rounds costs no repeat", async () => {
  const { rounds, answer, receiveNextRound, moves } = await setUp();
  answer(0, 1);
  rounds.pause();
  receiveNextRound();
  equal(rounds.phase, "paused");
  rounds.resume();
  deepEqual([rounds.phase, repeats(moves)], ["showing", 0]);
});

test("a dialog over an answer costs no repeat, unless the answer is against the clock", async () => {
  for (const [canAnswerWait, phase, cost] of [
    [true, "listening", 0],
    [false, "showing", 1],
  ]) {
    const { rounds, answer, moves } = await setUp({ canAnswerWait });
    answer(0);
    rounds.pauseForDialog();
    rounds.resume();
    deepEqual([rounds.phase, repeats(moves)], [phase, cost]);
  }
});

test("a dialog stops a showing, and a requested one does not begin behind it", async () => {
  const { rounds, state, showings } = await setUp({ isAutomatic: false, isPadDown: true });
  rounds.requestShow();
  Object.assign(state, { isBlocked: true, isPadDown: false });
  rounds.advance();
  deepEqual([rounds.phase, showings], ["paused", []]);
  state.isBlocked = false;
  rounds.resume();
  rounds.pauseForDialog();
  deepEqual([rounds.phase, showings.map((each) => each.isStopped)], ["paused", [true]]);
});

test("the last free repeat, and each after it, waits for the player's word", async () => {
  const { rounds, moves, showings, questions } = await setUp();
  const spent = [];
  for (let count = 0; count < 4; count++) {
    showings.at(-1).onShown();
    rounds.pause();
    rounds.resume();
    spent.push(repeats(moves));
    if (rounds.phase === "ready") questions.at(-1).onShow();
  }
  deepEqual([spent, repeats(moves), rounds.phase], [[1, 2, 2, 3], 4, "showing"]);
  deepEqual(
    questions.map(({ left }) => left),
    [1, 0],
  );
});

test("in place of a repeat the answer can go on from memory, and the next round is free", async () => {
  const given = { repeatsLeft: 0, position: 1, wasShown: true };
  const { rounds, game, receiveNextRound, moves, questions } = await setUp(given);
  questions[0].onAnswer();
  equal(rounds.phase, "listening");
  game.move({ press: 1 });
  receiveNextRound();
  deepEqual([rounds.phase, moves, questions.length], ["showing", [{ press: 1 }], 1]);
});

test("an answer against the clock cannot go on from memory", async () => {
  const { questions } = await setUp({ repeatsLeft: 0, position: 1, canAnswerWait: false });
  deepEqual([questions.length, questions[0].onAnswer], [1, undefined]);
});

test("a question is withdrawn when its play closes, and practice is never asked", async () => {
  const { rounds, questions } = await setUp({ repeatsLeft: 1, position: 1 });
  rounds.close();
  equal(questions[0].isWithdrawn, true);
  const practice = await setUp({ repeatsLeft: 0, position: 1, ranked: false });
  deepEqual([practice.questions, repeats(practice.moves)], [[], 1]);
});

test("a request goes on with a paused round", async () => {
  const { rounds, showings } = await setUp();
  rounds.pause();
  rounds.requestShow();
  deepEqual([rounds.phase, showings.length], ["showing", 2]);
});

test("a round that another page showed is a repeat, but the next round is not", async () => {
  const { answer, receiveNextRound, moves } = await setUp({ wasShown: true });
  deepEqual(moves, [{ again: true }]);
  answer(0, 1);
  receiveNextRound();
  equal(repeats(moves), 1);
});

test("nothing is shown while the player cannot see the board", async () => {
  const { rounds, state, showings } = await setUp({ isBlocked: true });
  rounds.resume();
  deepEqual([rounds.phase, showings], ["paused", []]);
  state.isBlocked = false;
  rounds.resume();
  equal(rounds.phase, "showing");
});

test("closing stops the showing, and a play that was about to resume", async () => {
  const { rounds, showings } = await setUp();
  rounds.open();
  rounds.close();
  await settle();
  deepEqual([rounds.phase, showings.map((each) => each.isStopped)], ["idle", [true]]);
});

test("a timer lasts only as long as its phase", async () => {
  const { rounds, answer } = await setUp();
  const fired = [];
  answer();
  rounds.setTimer(1, () => fired.push("listening"));
  rounds.pause();
  rounds.setTimer(1, () => fired.push("paused"));
  await sleep(5);
  deepEqual(fired, ["paused"]);
});

test("only a longer series after a complete answer is the next round", () => {
  const view = (length, position) => ({ sequence: Array(length).fill(0), position });
  equal(isNextRound(view(2, 2), view(3, 0)), true);
  equal(isNextRound(view(2, 2), view(2, 0)), false);
  equal(isNextRound(view(2, 1), view(3, 0)), false);
});

test("practice shows its next round with no answer from the server", async () => {
  const { game, answer, log, showings } = await setUp();
  game.play.view.upcoming = "32";
  log();
  answer(0, 1);
  await settle();
  deepEqual(log().slice(-2), ["between completed", "showing completed"]);
  deepEqual(showings.at(-1).view.sequence, [0, 1, 3]);
});

for (const hasDialog of [false, true]) {
  test(`a round that was long in coming waits to be asked for (dialog: ${hasDialog})`, async (t) => {
    const { rounds, answer, receiveNextRound, showings } = await setUp({ mode: "classic" });
    t.mock.timers.enable({ apis: ["Date", "setTimeout"], now: 1 });
    answer(0, 1);
    rounds.requestShow();
    if (hasDialog) rounds.pauseForDialog();
    t.mock.timers.tick(MAX_WAIT_MS);
    receiveNextRound();
    rounds.resume();
    deepEqual([rounds.phase, showings.length], ["ready", 1]);
    rounds.requestShow();
    deepEqual([rounds.phase, showings.length], ["showing", 2]);
  });
}
