import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { onStallChange } from "#shared/api.js";
import { subscribe } from "#shared/stream.js";
import { installBrowser } from "./fake-browser.js";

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
