import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { onStallChange } from "../../app/static/shared/api.js";
import {
  flushOnPageHide,
  MAX_AGE_MS,
  Outbox,
  sendLeftoverMoves,
} from "../../app/static/shared/outbox.js";
import { installBrowser, settle } from "./fake-browser.js";

const KEY = "afterglow:outbox:p";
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
  const { turn, moves, at } = JSON.parse(browser.storage[KEY]);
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
    equal(KEY in browser.storage, !duel);
    await browser.fire("online");
    deepEqual(await browser.answer({ play: { turns } }, 409), { turn: 0, moves: [a, b], ...duel });
    deepEqual(await browser.answer({}), { turn: 0, moves: [a], ...duel });
    deepEqual(await browser.answer({}), { turn: 1, moves: [b], ...duel });
    deepEqual(stored, [[a], [b]]);
  });
}

test("moves that lost to another device are dropped", async () => {
  const { browser, outbox, refused } = setUp();
  outbox.add(a, b);
  await browser.answer({ play: { turns: [5] } }, 409);
  deepEqual([refused, browser.requests, KEY in browser.storage], [[[409, [a, b]]], [], false]);
});

test("the moves before a forbidden one still count", async () => {
  const { browser, outbox, stored, refused } = setUp();
  outbox.add(a, b, c);
  await browser.answer({ field: "moves.1" }, 422);
  deepEqual(await browser.answer({}), { turn: 0, moves: [a] });
  deepEqual(await browser.answer({ field: "moves.0" }, 422), { turn: 1, moves: [b, c] });
  deepEqual([stored, refused, KEY in browser.storage], [[[a]], [[422, [b, c]]], false]);
});

test("moves refused after a log-out stay in storage for a later visit", async () => {
  const { browser, outbox, refused } = setUp();
  outbox.add(a);
  await browser.answer({}, 404);
  deepEqual([refused, JSON.parse(browser.storage[KEY]).moves], [[[404, [a]]], [a]]);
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

test("an earlier page's moves are sent, unless they are too old or damaged", async () => {
  const browser = installBrowser();
  const keep = (id, at) =>
    browser.storage.setItem(`afterglow:outbox:${id}`, JSON.stringify({ turn: 3, moves: [a], at }));
  keep("old", Date.now() - MAX_AGE_MS - 1);
  browser.storage.setItem("afterglow:outbox:damaged", "{");
  keep("p", Date.now());
  const done = sendLeftoverMoves();
  await settle();
  equal(browser.requests[0].url, "/api/v1/plays/p/moves");
  deepEqual(await browser.answer({}), { turn: 3, moves: [a] });
  await done;
  deepEqual([browser.requests, Object.keys(browser.storage)], [[], []]);
});

test("moves are sent even if storage is full", async () => {
  const { browser, outbox } = setUp();
  browser.storage.setItem = () => {
    throw new Error("Quota exceeded");
  };
  outbox.add(a);
  deepEqual(await browser.answer({}), { turn: 0, moves: [a] });
});
