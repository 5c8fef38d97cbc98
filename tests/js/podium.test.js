/** Who stands on a room's podium. */

import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { podiumOf } from "../../app/static/rooms/podium.js";

const ranked = (...ranks) => ranks.map((rank, id) => ({ id, rank, score: 9 - rank }));
const ids = (steps) => steps.map((step) => step.map(({ id }) => id));

test("nobody who shares a rank on the podium is left off it", () => {
  deepEqual(ids(podiumOf([], ranked(1, 2, 3, 3, 5))), [[0], [1], [2, 3]]);
  deepEqual(ids(podiumOf(ranked(1, 2, 2, 2, 5), [])), [[0], [1], [2, 3]]);
});

test("only a score earns a step", () => {
  deepEqual(ids(podiumOf([...ranked(1), { id: 1, rank: 2, score: 0 }], [])), [[0]]);
});
