/**
 * Works out a net one pipe at a time, with no guess.
 *
 * The dealer takes the same steps (`deduction.py`), and deals only the nets that they solve. They
 * go by the pipes' shapes, so nothing that a player has turned can mislead them.
 */

import { DIRECTIONS, neighbour } from "#puzzles/grid.js";
import { openings, rotated } from "./predict.js";

/** @import {PipesView} from "./predict.js" */

/**
 * Why a side of a pipe must be open (`joins`) or closed (the others), and how hard that is to see.
 */
const EFFORT = { edge: 1, joins: 2, closed: 3, seals: 5, loop: 7 };

/** @typedef {keyof typeof EFFORT} Reason */
/** @typedef {{side: number, reason: Reason}} Fact A side is the number of its bit in a pipe. */
/** @typedef {{cell: number, turns: number, facts: Fact[]}} ForcedPipe */

const SIDES = [0, 1, 2, 3];
const facing = (/** @type {number} */ side) => (side + 2) % 4;

/** @param {number} pipe @param {number} side */
const isOpen = (pipe, side) => Boolean(pipe & (1 << side));

/** @param {Fact[]} facts */
const effortOf = (facts) => facts.reduce((sum, { reason }) => sum + EFFORT[reason], 0);

/** Returns the ways for a pipe to lie that suit the facts. @param {number} pipe @param {Fact[]} facts */
const waysOf = (pipe, facts) =>
  [...new Set(SIDES.map((quarters) => rotated(pipe, quarters)))].filter((way) =>
    facts.every(({ side, reason }) => isOpen(way, side) === (reason === "joins")),
  );

/** What follows from the pipes that are placed so far. */
class Knowledge {
  /** @type {Set<number>} */
  placed = new Set();

  /** @param {PipesView} view */
  constructor({ cells, size }) {
    this.cells = cells;
    this.beyond = cells.map((_, cell) => DIRECTIONS.map((side) => neighbour(cell, side, size)));
    // Pipes that are known to be joined form a group, which is named after one of its cells.
    this.group = cells.map((_, cell) => cell);
    this.freeOpenings = cells.map((pipe) => openings(pipe).length);
    this.groupCount = cells.length;
  }

  /** Notes that a pipe is right as it lies. @param {number} cell */
  place(cell) {
    this.placed.add(cell);
    for (const [side, other] of this.beyond[cell].entries()) {
      if (other === null || this.placed.has(other) || !isOpen(this.cells[cell], side)) continue;
      const [kept, dropped] = [this.group[cell], this.group[other]];
      this.group = this.group.map((each) => (each === dropped ? kept : each));
      this.freeOpenings[kept] += this.freeOpenings[dropped] - 2;
      this.groupCount -= 1;
    }
  }

  /** Returns what is known of the sides of a pipe that is not placed. @param {number} cell */
  factsOf(cell) {
    return SIDES.flatMap((side) => {
      const reason = this.#reasonFor(cell, side);
      return reason ? [{ side, reason }] : [];
    });
  }

  /** @param {number} cell @param {number} side @returns {Reason | null} */
  #reasonFor(cell, side) {
    const other = this.beyond[cell][side];
    if (other === null) return "edge";
    if (this.placed.has(other)) return isOpen(this.cells[other], facing(side)) ? "joins" : "closed";
    const [ours, theirs] = [this.group[cell], this.group[other]];
    if (ours === theirs) return "loop";
    const seals = this.freeOpenings[ours] === 1 && this.freeOpenings[theirs] === 1;
    return seals && this.groupCount > 2 ? "seals" : null;
  }
}

/** Returns the plainest of the facts that still leave one way. @param {number} pipe @param {Fact[]} facts */
function plainestFacts(pipe, facts) {
  const subsets = Array.from({ length: 2 ** facts.length }, (_, bits) =>
    facts.filter((_, index) => bits & (1 << index)),
  );
  const enough = subsets.filter((subset) => waysOf(pipe, subset).length === 1);
  return enough.sort((a, b) => effortOf(a) - effortOf(b))[0];
}

/**
 * Returns the pipe that is easiest to work out among those that lie wrong, or null if none does.
 *
 * @param {PipesView} view @returns {ForcedPipe | null}
 */
export function nextForcedPipe(view) {
  const known = new Knowledge(view);
  /** @type {ForcedPipe[]} */
  let wrong = [];
  for (let before = -1; known.placed.size > before; ) {
    [before, wrong] = [known.placed.size, []];
    for (const [cell, pipe] of view.cells.entries()) {
      if (known.placed.has(cell)) continue;
      const facts = known.factsOf(cell);
      const ways = waysOf(pipe, facts);
      if (ways.length !== 1) continue;
      const turns = SIDES.findIndex((quarters) => rotated(pipe, quarters) === ways[0]);
      if (turns) wrong.push({ cell, turns, facts: plainestFacts(pipe, facts) });
      else known.place(cell);
    }
  }
  return wrong.sort((a, b) => effortOf(a.facts) - effortOf(b.facts))[0] ?? null;
}
