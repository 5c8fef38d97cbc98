import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { onStallChange } from "#shared/api.js";
import { FIRST_EVENT_MS, FIRST_POLLING_MS, POLL_HEADER, subscribe } from "#shared/stream.js";
import { MAX_STREAMS } from "#shared/stream-slots.js";
import { installBrowser, settle } from "./fake-browser.js";

const openCount = ({ requests }) => requests.filter(({ signal }) => !signal.aborted).length;

test("a hidden tab drops its stream, with no stall, and has one again when shown", async () => {
  const [browser, stalls] = [installBrowser(), []];
  onStallChange((isStalled) => stalls.push(isStalled));
  const stop = subscribe("/events", () => {});
  const counts = [openCount(browser)];
  for (const hidden of [true, false, false, true, false]) {
    await browser.setHidden(hidden);
    counts.push(openCount(browser));
  }
  stop();
  deepEqual([counts, stalls.includes(true)], [[1, 0, 1, 1, 0, 1], false]);
});

test("a tab that opens hidden connects when shown, unless it has unsubscribed", async () => {
  const browser = installBrowser();
  await browser.setHidden(true);
  const stop = subscribe("/wanted", () => {});
  subscribe("/stopped", () => {})();
  equal(browser.requests.length, 0);
  await browser.setHidden(false);
  stop();
  deepEqual(
    browser.requests.map(({ url }) => url),
    ["/api/v1/wanted"],
  );
});

test("a page can keep its stream while hidden", async () => {
  const browser = installBrowser();
  const stop = subscribe("/events", () => {}, { keepWhileHidden: true });
  await browser.setHidden(true);
  deepEqual([openCount(browser), browser.requests.length], [1, 1]);
  stop();
  equal(openCount(browser), 0);
});

const isPoll = ({ headers }) => POLL_HEADER in headers;

test("a silent stream gives way to polls, and is tried again later", async ({ mock }) => {
  mock.timers.enable({ apis: ["Date", "setTimeout"], now: 1 });
  const [browser, events] = [installBrowser(), []];
  const stop = subscribe("/events", (event) => events.push(event));
  const wait = async (ms) => {
    mock.timers.tick(ms);
    await settle();
    return browser.requests.at(-1);
  };
  const poll = await wait(FIRST_EVENT_MS);
  poll.resolve(new Response('data: {"turn": 1}\n\n'));
  while (!poll.signal.aborted) await settle();
  await wait(FIRST_POLLING_MS);
  stop();
  deepEqual([events, browser.requests.map(isPoll)], [[{ turn: 1 }], [false, true, false]]);
});

test("a browser's further streams are polls, until a slot is given back", async () => {
  const browser = installBrowser();
  const stops = Array.from({ length: MAX_STREAMS + 1 }, () => subscribe("/events", () => {}));
  stops.shift()();
  await settle();
  stops.push(subscribe("/events", () => {}));
  for (const stop of stops) stop();
  deepEqual(browser.requests.map(isPoll), [...Array(MAX_STREAMS).fill(false), true, false]);
});
