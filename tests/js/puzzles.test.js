/** The puzzles' stars, times, pushes and pictures. */

import { deepEqual, equal, match } from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { keepCopy, listCopies } from "#offline/copies.js";
import { timeOf } from "#puzzles/clock.js";
import { summaryAgainstPar } from "#puzzles/par.js";
import { formatDuration } from "#shared/dom.js";
import { BUILT_IN, builtInOfDay } from "../../app/games/tiles/static/pictures.js";
import { slidesOfPush } from "../../app/games/tiles/static/pushing.js";
import { installBrowser } from "./fake-browser.js";

const summary = (moves, par, isReachable) =>
  summaryAgainstPar({ status: "won", view: { moves, par } }, "", isReachable);

test("stars follow par, and are kinder where par is only a bound", () => {
  deepEqual(
    [22, 23, 44, 45].map((moves) => summary(moves, 22, true).stars),
    [3, 2, 2, 1],
  );
  deepEqual(
    [108, 109, 216, 217].map((moves) => summary(moves, 36, false).stars),
    [3, 2, 2, 1],
  );
  match(summary(45, 22, true).detail, /44 would earn another star/);
  equal(summaryAgainstPar({ status: "over", view: { moves: 0, par: 22 } }, "").stars, undefined);
});

test("a puzzle's time is the server's, and stands still at a predicted end", ({ mock }) => {
  mock.timers.enable({ apis: ["Date"], now: 50_000 });
  const play = { id: "a", status: "playing", revision: 3, elapsed_ms: 9000, updated_ms: 46_000 };
  equal(timeOf(play), 13_000);
  mock.timers.tick(5000);
  equal(timeOf({ ...play, status: "won" }), 13_000);
  equal(timeOf({ ...play, status: "won", revision: 4, elapsed_ms: 13_100 }), 13_100);
  equal(formatDuration(3_725_000), "1:02:05");
});

test("a push slides the tiles up to the gap, nearest first, and never round an edge", () => {
  const view = { size: 3, cells: [1, 2, 3, 0, 4, 5, 6, 7, 8] };
  deepEqual(slidesOfPush(view, 5, "left"), [4, 5]);
  deepEqual(slidesOfPush(view, 0, "down"), [0]);
  deepEqual(slidesOfPush(view, 1, "right"), []);
  deepEqual(slidesOfPush(view, 3, "left"), []);
});

test("the daily challenge goes through every built-in picture", () => {
  const names = Object.keys(BUILT_IN);
  deepEqual(names.map((_, day) => builtInOfDay(`2026-03-1${day}`)).sort(), names.sort());
  const file = (name) => new URL(`../../app/games/tiles/static/${name}.svg`, import.meta.url);
  deepEqual(
    names.filter((name) => !existsSync(file(name))),
    [],
  );
});

test("a game that release 1.1 kept for offline play has a time", ({ mock }) => {
  mock.timers.enable({ apis: ["Date"], now: 50_000 });
  installBrowser();
  keepCopy({ id: "b", game: "pipes", status: "playing", created_ms: 40_000, updated_ms: 46_000 });
  equal(timeOf(listCopies("pipes")[0].confirmed), 10_000);
});
