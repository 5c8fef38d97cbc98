import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { Session } from "#frame/session.js";
import { readKept } from "#shared/kept-moves.js";
import { installBrowser } from "./fake-browser.js";

// A game of adding to a total. `{add: 0}` is forbidden, and only the server knows a `{roll}`.
function predict({ view }, { add, roll }) {
  if (roll) return {};
  return add ? { view: { ...view, total: view.total + add } } : null;
}

const roll = { roll: true };
const playAt = (turn, total, more = {}) => ({
  id: "p",
  turn,
  turns: [turn],
  revision: turn,
  status: "playing",
  score: 0,
  view: { total, list: [1, { deep: null }] },
  ...more,
});

/** `log()` takes the handlers' calls so far, as "name total". */
function setUp(prediction = { predict }) {
  const browser = installBrowser();
  const calls = [];
  const note = (name) => (play) => calls.push(`${name} ${play.view.total}`);
  const shownMoves = [];
  const session = new Session(playAt(0, 0), prediction, {
    onMove(play, move) {
      note("move")(play);
      shownMoves.push(move);
    },
    onStored: note("stored"),
    onCorrected: note("corrected"),
    onJump: note("jump"),
    onConflict: (key) => calls.push(`conflict ${readKept(key).moves.length}`),
    onRefused: (error) => calls.push(`refused ${error.status}`),
  });
  return { browser, session, shownMoves, log: () => calls.splice(0) };
}

test("making a session sends and stores nothing", () => {
  const { browser, log } = setUp();
  deepEqual([browser.requests, Object.keys(browser.storage), log()], [[], [], []]);
});

test("a predicted move shows at once, and is not redrawn when the server agrees", async () => {
  const { browser, session, log } = setUp();
  equal(session.move({ add: 2 }), true);
  session.move({ add: 3 });
  deepEqual([log(), session.play.turn], [["move 2", "move 5"], 2]);
  await browser.answer(playAt(1, 2));
  await browser.answer(playAt(2, 5, { view: { list: [1, { deep: null }], total: 5 } }));
  deepEqual(log(), ["stored 5", "stored 5"]);
});

test("a move that the prediction forbids is not sent", () => {
  const { browser, session, log } = setUp();
  deepEqual([session.move({ add: 0 }), browser.requests, log()], [false, [], []]);
});

for (const [what, difference] of Object.entries({
  "a field of the view": { view: { total: 2, list: [1, { deep: 0 }] } },
  "a list's length": { view: { total: 2, list: [1, { deep: null }, 3] } },
  "the score": { score: 7 },
  "the status": { status: "lost" },
})) {
  test(`a difference in ${what} at the same turn is a correction`, async () => {
    const { browser, session, log } = setUp();
    session.move({ add: 2 });
    await browser.answer(playAt(1, 2, difference));
    deepEqual([log(), session.play], [["move 2", "corrected 2"], playAt(1, 2, difference)]);
  });
}

test("a correction keeps the later moves on top", async () => {
  const { browser, session, log } = setUp();
  session.move({ add: 2 });
  session.move({ add: 3 });
  await browser.answer(playAt(1, 10));
  await browser.answer(playAt(2, 13));
  deepEqual(log(), ["move 2", "move 5", "corrected 13", "stored 13"]);
});

test("a view that only extends the prediction is no correction, but an ending is", async () => {
  const { browser, session, log } = setUp({ predict, isExtension: () => true });
  session.move({ add: 2 });
  await browser.answer(playAt(1, 9));
  session.move({ add: 1 });
  await browser.answer(playAt(2, 10, { status: "won" }));
  deepEqual(log(), ["move 2", "stored 9", "move 10", "corrected 10"]);
});

test("with no predict, moves go one at a time and show as they are answered", async () => {
  const { browser, session, shownMoves, log } = setUp({});
  const moves = [{ add: 1 }, { add: 2 }, { add: 3 }];
  for (const move of moves) equal(session.move(move), true);
  deepEqual(log(), []);
  for (const [turn, total] of [1, 3, 6].entries()) {
    deepEqual(await browser.answer(playAt(turn + 1, total)), { turn, moves: [moves[turn]] });
    deepEqual(log(), [`move ${total}`]);
  }
  deepEqual(shownMoves, moves);
});

test("prediction stops at an unpredictable move, and resumes once all are answered", async () => {
  const { browser, session, log } = setUp();
  for (const move of [{ add: 1 }, { add: 1 }, { add: 1 }, roll, { add: 1 }]) session.move(move);
  deepEqual(log(), ["move 1", "move 2", "move 3"]);
  const sizes = [];
  for (const play of [playAt(1, 1), playAt(3, 3), playAt(4, 9), playAt(5, 10)]) {
    sizes.push((await browser.answer(play)).moves.length);
  }
  deepEqual(sizes, [1, 2, 1, 1]);
  session.move({ add: 1 });
  deepEqual(log(), ["stored 3", "stored 3", "move 9", "move 10", "move 11"]);
  await browser.answer(playAt(6, 11));
});

test("moves queued past the end of the play are dropped in silence", async () => {
  const { browser, session, log } = setUp({});
  for (let count = 0; count < 3; count++) session.move(roll);
  await browser.answer(playAt(1, 6, { status: "won" }));
  deepEqual([log(), session.move(roll)], [["move 6"], false]);
  deepEqual([browser.requests, Object.keys(browser.storage)], [[], []]);
});

test("a forbidden move that was never shown is skipped, and the next one sent", async () => {
  const { browser, session, log } = setUp({});
  session.move({ add: 0 });
  session.move({ add: 4 });
  await browser.answer({ code: "zero", field: "moves.0" }, 422);
  deepEqual(await browser.answer(playAt(1, 4)), { turn: 0, moves: [{ add: 4 }] });
  deepEqual(log(), ["refused 422", "move 4"]);
});

test("a forbidden move that was shown is taken back, and the play fetched anew", async () => {
  const { browser, session, log } = setUp();
  session.move({ add: 2 });
  await browser.answer({ code: "too_high", field: "moves.0" }, 422);
  deepEqual([log(), browser.requests[0].method], [["move 2", "refused 422", "jump 0"], "GET"]);
  await browser.answer(playAt(0, 1));
  deepEqual(log(), ["jump 1"]);
});

test("after losing to another device, it takes no more moves, and keeps its own", async () => {
  const { browser, session, log } = setUp();
  session.move({ add: 2 });
  session.move(roll);
  await browser.answer({ play: playAt(7, 40) }, 409);
  deepEqual([session.move({ add: 1 }), browser.requests], [false, []]);
  deepEqual(log(), ["move 2", "conflict 2"]);
  const [{ turn, moves, shown }] = browser.kept();
  deepEqual([turn, moves, shown.turn, shown.view.total], [0, [{ add: 2 }, roll], 1, 2]);
});

for (const [how, answer, refusal, status] of [
  ["went on", playAt(3, 30), { play: playAt(3, 30) }, 409],
  ["was given up", playAt(1, 2, { status: "over" }), { code: "play_ended" }, 422],
]) {
  test(`an answer that says the play ${how} does not drop the queued moves`, async () => {
    const { browser, session, log } = setUp();
    session.move({ add: 2 });
    session.move({ add: 3 });
    await browser.answer(answer);
    deepEqual(await browser.answer(refusal, status), { turn: 1, moves: [{ add: 3 }] });
    deepEqual(log(), ["move 2", "move 5", "conflict 1"]);
  });
}

test("queued moves that another page has sent already change nothing", async () => {
  const { browser, session, log } = setUp();
  session.move({ add: 2 });
  session.move({ add: 3 });
  await browser.answer(playAt(2, 5));
  await browser.answer(playAt(2, 5));
  deepEqual([log(), browser.kept()], [["move 2", "move 5", "stored 5"], []]);
});

test("resumed moves are predicted as far as they can be, and sent", async () => {
  const { browser, session, log } = setUp();
  session.resume([{ add: 2 }, { add: 3 }, roll]);
  deepEqual([log(), session.play.view.total], [[], 5]);
  deepEqual(await browser.answer(playAt(2, 5)), { turn: 0, moves: [{ add: 2 }, { add: 3 }] });
  await browser.answer(playAt(3, 9));
  deepEqual(log(), ["stored 5", "move 9"]);
});

test("after a log-out the board stays as it is, and a refresh sends its moves again", async () => {
  const { browser, session, log } = setUp();
  session.move({ add: 2 });
  await browser.answer({}, 404);
  session.refresh();
  deepEqual(await browser.answer(playAt(1, 2)), { turn: 0, moves: [{ add: 2 }] });
  deepEqual(log(), ["move 2", "refused 404", "stored 2"]);
});

test("a refresh that finds the same board takes the other fields, with no jump", async () => {
  const { browser, session, log } = setUp();
  session.refresh();
  await browser.answer(playAt(0, 0, { revision: 1, on_wall: false }));
  deepEqual([log(), session.play.on_wall], [["stored 0"], false]);
});

test("an answer from a later turn is a jump", async () => {
  const { browser, session, log } = setUp();
  session.move({ add: 2 });
  await browser.answer(playAt(3, 30));
  deepEqual(log(), ["move 2", "jump 30"]);
});

test("a refresh jumps only to a newer play, and never over unsent moves", async () => {
  const { browser, session, log } = setUp();
  for (const latest of [playAt(0, 0), playAt(2, 20)]) {
    session.refresh();
    await browser.answer(latest);
  }
  session.refresh();
  session.move({ add: 1 });
  await browser.answer(playAt(9, 90));
  deepEqual(log(), ["jump 20", "move 21"]);
  await browser.answer(playAt(3, 21));
});

test("a closed session still sends its moves, but reports nothing", async () => {
  const { browser, session, log } = setUp({});
  session.move(roll);
  session.move(roll);
  session.close();
  await browser.answer(playAt(1, 3));
  deepEqual(await browser.answer(playAt(2, 5)), { turn: 1, moves: [roll] });
  deepEqual(log(), []);
});
