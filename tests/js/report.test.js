/** How a room's report sums up a round. */

import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { dealsOf, describeAttempt, hardestOf } from "../../app/static/rooms/report-figures.js";

const attempt = (status, score, moves, more) => ({ status, score, moves, ...more });
const member = (...attempts) => ({
  attempts: attempts.map((each, at) => ({ ...each, number: at + 1 })),
});
const [won, stuck, untouched] = [
  attempt("won", 9, 5),
  attempt("over", 0, 7),
  attempt("over", 0, 0),
];
const numbers = (deals) => deals.map(({ number }) => number);

test("the hardest puzzle beat the most players, and one that nobody touched beat none", () => {
  const members = [member(won, won, stuck, untouched), member(won, stuck), member(won, stuck)];
  deepEqual(numbers(hardestOf(dealsOf(members), "puzzles")), [2, 3]);
});

test("a deal that few reached is not the hardest for its low score", () => {
  const run = (score) => attempt("over", score, 9);
  const members = [member(run(8), run(3), run(1)), member(run(6), run(5)), member(run(7))];
  deepEqual(numbers(hardestOf(dealsOf(members), "runs")), [2, 1]);
});

test("words tell the outcomes apart, and claim only what the solver knows", () => {
  const words = (each, kind = "puzzles") => describeAttempt(each, kind, "steps")[1];
  const left = (moves, isFewest) => ({ ...stuck, left: { moves, isFewest } });
  deepEqual(
    [won, stuck, untouched, left(1, true), left(40, false)].map((each) => words(each)),
    ["✓ 9", "Not solved", "No move", "1 move short", "At most 40 moves short"],
  );
  deepEqual([words(won, "matches"), words(attempt("lost", 1, 4), "matches")], ["✓ Won", "Lost"]);
});
