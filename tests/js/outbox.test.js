import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { onStallChange } from "#shared/api.js";
import { flushOnPageHide, Outbox } from "#shared/outbox.js";
import { installBrowser } from "./fake-browser.js";

const [a, b, c] = [{ move: "a" }, { move: "b" }, { move: "c" }];

function setUp(options = {}, turn = 0) {
  const browser = installBrowser();
  const [stored, refused] = [[], []];
  const outbox = new Outbox("p", turn, {
    onStored: (_, sent) => stored.push(sent),
    onRefused: (error, dropped) => refused.push([error.status, dropped]),
    ...options,
  });
  return { browser, outbox, stored, refused };
}

test("moves made during a request go out together in the next", async () => {
  const { browser, outbox, stored } = setUp({}, 4);
  for (const move of [a, b, c]) outbox.add(move);
  deepEqual(
    browser.requests.map(({ method, url }) => `${method} ${url}`),
    ["POST /api/v1/plays/p/moves"],
  );
  deepEqual(await browser.answer({}), { turn: 4, moves: [a] });
  deepEqual(await browser.answer({}), { turn: 5, moves: [b, c] });
  await outbox.drained;
  deepEqual([stored, outbox.turn], [[[a], [b, c]], 7]);
});

test("a request carries at most 100 moves", async () => {
  const { browser, outbox } = setUp();
  outbox.add(...Array(130).fill(a));
  equal((await browser.answer({})).moves.length, 100);
  deepEqual(await browser.answer({}), { turn: 100, moves: Array(30).fill(a) });
});

test("moves stay in storage until they are stored", async () => {
  const { browser, outbox } = setUp();
  outbox.add(a);
  outbox.add(b);
  await browser.answer({});
  const [{ turn, moves, at }] = browser.kept();
  deepEqual([turn, moves, typeof at], [1, [b], "number"]);
  await browser.answer({});
  deepEqual(Object.keys(browser.storage), []);
});

test("a broken network and a 503 are retried, and reported as a stall", async () => {
  const { browser, outbox, stored, refused } = setUp();
  let isStalled = false;
  onStallChange((value) => {
    isStalled = value;
  });
  outbox.add(a);
  await browser.drop();
  equal(isStalled, true);
  await browser.fire("online");
  await browser.answer(null, 503);
  await browser.fire("online");
  deepEqual(await browser.answer({}), { turn: 0, moves: [a] });
  deepEqual([stored, refused, isStalled], [[[a]], [], false]);
});

for (const [name, duel, turns] of [
  ["a solo play", undefined, [1]],
  ["a duel's second seat", { seat: 2, attempt: 3 }, [9, 1]],
]) {
  test(`after a lost response, ${name} neither loses nor doubles a move`, async () => {
    const { browser, outbox, stored } = setUp({ duel });
    outbox.add(a);
    await browser.drop();
    outbox.add(b);
    equal(browser.kept().length, duel ? 0 : 1);
    await browser.fire("online");
    deepEqual(await browser.answer({ play: { turns } }, 409), { turn: 0, moves: [a, b], ...duel });
    deepEqual(await browser.answer({}), { turn: 0, moves: [a], ...duel });
    deepEqual(await browser.answer({}), { turn: 1, moves: [b], ...duel });
    deepEqual(stored, [[a], [b]]);
  });
}

for (const [how, status, problem] of [
  ["went on elsewhere", 409, { play: { turns: [5] } }],
  ["was given up elsewhere", 422, { code: "play_ended", field: "moves.0" }],
]) {
  test(`moves for a play that ${how} stay in storage, and are not sent again`, async () => {
    const { browser, outbox, refused } = setUp();
    outbox.add(a, b);
    await browser.answer(problem, status);
    deepEqual([refused, browser.requests, browser.kept()[0].moves], [[[status, []]], [], [a, b]]);
  });
}

test("a duel's refused steps are dropped", async () => {
  const { browser, outbox, refused } = setUp({ duel: { seat: 1, attempt: 3 } });
  outbox.add(a, b);
  await browser.answer({ play: { turns: [0, 0] } }, 409);
  deepEqual([refused, outbox.moves, browser.requests], [[[409, [a, b]]], [], []]);
});

test("two tabs on one play keep their moves apart", async () => {
  const { browser, outbox } = setUp();
  outbox.add(a);
  new Outbox("p", 0).add(b, c);
  deepEqual(
    browser.kept().map(({ moves }) => moves),
    [[a], [b, c]],
  );
  await browser.answer({});
  deepEqual(browser.kept()[0].moves, [b, c]);
  await browser.answer({});
});

test("the moves before a forbidden one still count", async () => {
  const { browser, outbox, stored, refused } = setUp();
  outbox.add(a, b, c);
  await browser.answer({ field: "moves.1" }, 422);
  deepEqual(await browser.answer({}), { turn: 0, moves: [a] });
  deepEqual(await browser.answer({ field: "moves.0" }, 422), { turn: 1, moves: [b, c] });
  deepEqual([stored, refused, browser.kept()], [[[a]], [[422, [b, c]]], []]);
});

test("moves refused after a log-out stay in storage, and one more joins them", async () => {
  const { browser, outbox, refused } = setUp();
  outbox.add(a);
  await browser.answer({}, 404);
  deepEqual([refused, browser.requests, browser.kept()[0].moves], [[[404, []]], [], [a]]);
  outbox.add(b);
  deepEqual(await browser.answer({}, 404), { turn: 0, moves: [a, b] });
  deepEqual(browser.kept()[0].moves, [a, b]);
});

test("a closing page sends its queue both with and without the moves in flight", async () => {
  const { browser, outbox } = setUp();
  flushOnPageHide();
  outbox.add(a);
  outbox.add(b);
  await browser.fire("pagehide");
  deepEqual(
    browser.requests.filter(({ keepalive }) => keepalive).map(({ body }) => body),
    [
      { turn: 0, moves: [a, b] },
      { turn: 1, moves: [b] },
    ],
  );
  while (browser.requests.length) await browser.answer({});
});

test("moves are sent even if storage is full", async () => {
  const { browser, outbox } = setUp();
  browser.storage.setItem = () => {
    throw new Error("Quota exceeded");
  };
  outbox.add(a);
  deepEqual(await browser.answer({}), { turn: 0, moves: [a] });
});
