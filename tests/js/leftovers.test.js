import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { keepMoves, listKept, newKeptKey } from "#shared/kept-moves.js";
import { LeftoverSender, MAX_AGE_MS, RETRY_MS } from "#shared/leftovers.js";
import { installBrowser, settle } from "./fake-browser.js";

const [a, b, c] = [{ move: "a" }, { move: "b" }, { move: "c" }];
const playAt = (turn, status = "playing") => ({ id: "p", turn, turns: [turn], status });

/** `wait()` lets the time pass until moves are sent again. */
function setUp(context) {
  context.mock.timers.enable({ apis: ["setInterval"] });
  let now = 2 * MAX_AGE_MS;
  context.mock.method(Date, "now", () => now);
  const [browser, calls] = [installBrowser(), []];
  const sender = new LeftoverSender({
    onStored: (play) => calls.push(`stored ${play.turn}`),
    onConflict: (kept, play) => calls.push(`conflict ${kept.moves.length} ${play.status}`),
  });
  return {
    browser,
    sender,
    calls,
    keep: (playId, turn, ...moves) => keepMoves(newKeptKey(playId), { turn, moves }),
    wait(ms = RETRY_MS + 1) {
      now += ms;
      context.mock.timers.tick(RETRY_MS);
      return settle();
    },
  };
}

test("what release 1.0 kept is sent, and a damaged key is passed over", async (context) => {
  const { browser, sender, calls } = setUp(context);
  browser.storage.setItem("afterglow:outbox:damaged", "{");
  browser.storage.setItem("afterglow:outbox:odd", '{"turn": 0, "moves": 7}');
  browser.storage.setItem("afterglow:outbox:p", JSON.stringify({ turn: 3, moves: [a], at: 1 }));
  const done = sender.start();
  equal(browser.requests[0].url, "/api/v1/plays/p/moves");
  deepEqual(await browser.answer(playAt(4)), { turn: 3, moves: [a] });
  await done;
  deepEqual([calls, browser.requests, listKept()], [["stored 4"], [], []]);
});

test("moves that are partly stored already are completed, 100 at a time", async (context) => {
  const { browser, sender, keep } = setUp(context);
  keep("p", 0, ...Array(130).fill(a));
  sender.start();
  const sent = [await browser.answer({ play: playAt(2) }, 409)];
  for (const turn of [2, 102, 130]) sent.push(await browser.answer(playAt(turn)));
  deepEqual(
    sent.map(({ turn, moves }) => `${turn}+${moves.length}`),
    ["0+100", "0+2", "2+100", "102+28"],
  );
  deepEqual(listKept(), []);
});

test("a play that keeps failing holds up no other, and is tried again later", async (context) => {
  const { browser, sender, keep, wait, calls } = setUp(context);
  keep("failing", 0, a);
  keep("p", 0, b);
  const done = sender.start();
  await browser.answer(null, 500);
  await browser.answer(playAt(1));
  await done;
  deepEqual([calls, browser.requests], [["stored 1"], []]);
  await wait();
  await browser.drop();
  await wait();
  deepEqual([await browser.answer(playAt(1)), listKept()], [{ turn: 0, moves: [a] }, []]);
});

test("moves that their tab has only just made are left to it", async (context) => {
  const { browser, sender, keep, wait } = setUp(context);
  sender.start();
  keep("p", 0, a);
  await wait(RETRY_MS / 2);
  deepEqual(browser.requests, []);
  await wait();
  deepEqual(await browser.answer(playAt(1)), { turn: 0, moves: [a] });
});

test("a move that its tab adds meanwhile is not erased with the others", async (context) => {
  const { browser, sender, keep } = setUp(context);
  keep("p", 0, a, b);
  sender.start();
  keepMoves(listKept()[0].key, { turn: 0, moves: [a, b, c] });
  await browser.answer(playAt(2));
  deepEqual(listKept()[0].moves, [a, b, c]);
});

test("another player's moves stay, until no log-in could have lasted", async (context) => {
  const { browser, sender, keep, wait } = setUp(context);
  keep("old", 0, a);
  await wait(MAX_AGE_MS);
  keep("p", 0, b);
  sender.start();
  await browser.answer({}, 404);
  await browser.answer({}, 404);
  await wait();
  deepEqual([browser.requests, listKept().map(({ moves }) => moves)], [[], [[b]]]);
});

for (const [what, refusal, status, play, conflicts] of [
  ["lost to another device", { play: playAt(9) }, 409, playAt(9), ["conflict 2 playing"]],
  ["lost to a win", { play: playAt(9) }, 409, playAt(9, "won"), ["conflict 2 won"]],
  ["follow a giving up", { code: "play_ended" }, 422, playAt(3, "over"), ["conflict 2 over"]],
  ["follow their own win", { code: "play_ended" }, 422, playAt(3, "won"), []],
]) {
  const fate = conflicts.length ? "stay, and are reported once" : "are dropped";
  test(`moves that ${what} ${fate}`, async (context) => {
    const { browser, sender, keep, wait, calls } = setUp(context);
    keep("p", 3, a, b);
    sender.start();
    await browser.answer(refusal, status);
    await browser.answer(play);
    await wait();
    deepEqual([calls, listKept().length, browser.requests], [conflicts, conflicts.length, []]);
  });
}

test("moves that only memory holds are sent too", async (context) => {
  const { browser, sender, keep } = setUp(context);
  browser.storage.setItem = () => {
    throw new Error("Quota exceeded");
  };
  keep("p", 0, a);
  sender.start();
  deepEqual([await browser.answer(playAt(1)), listKept()], [{ turn: 0, moves: [a] }, []]);
});
