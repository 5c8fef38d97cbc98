/**
 * Solves Sliding Tiles as a person does: the top row, the left column, and so on until 3 × 3 is left.
 *
 * Each stage takes its shortest way, and moves no tile of an earlier one. Every hint therefore
 * brings the first unfinished stage one move closer, whatever was played before it. A 3 × 3 board
 * is a single stage, so its solution is the shortest.
 */

import { DIRECTIONS, neighbour } from "#puzzles/grid.js";
import { t } from "#shared/i18n.js";

/** @import {Solver} from "#shared/types.js" */
/** @import {TilesView} from "./predict.js" */

export { predict } from "./predict.js";

/**
 * The tiles of each stage, by the board's size. In the last, 0 is the blank, and the two tiles that
 * it leaves out follow from the rest: swapping two would make the board unsolvable.
 *
 * @type {Record<number, number[][]>}
 */
const STAGES = {
  3: [[1, 2, 3, 4, 5, 6, 0]],
  4: [
    [1, 2, 3, 4],
    [5, 9, 13],
    [6, 7, 8, 10, 11, 12, 0],
  ],
  5: [
    [1, 2, 3],
    [4, 5],
    [6, 11, 16, 21],
    [7, 8, 9, 10],
    [12, 17, 22],
    [13, 14, 15, 18, 19, 20, 0],
  ],
};

/** Knows how far every placing of a stage's tiles and the blank is from its goal. */
class Stage {
  /** @param {number} size @param {number} index */
  constructor(size, index) {
    const settled = STAGES[size].slice(0, index).flat();
    const goal = STAGES[size][index];
    /** The cells that the stage may use. A place is an index into these. */
    this.cells = [...Array(size * size).keys()].filter((cell) => !settled.includes(cell + 1));
    this.tiles = goal.filter(Boolean);
    this.beside = this.cells.map((cell) =>
      DIRECTIONS.map((way) => this.cells.indexOf(neighbour(cell, way, size) ?? -1)).filter(
        (place) => place >= 0,
      ),
    );
    const homes = this.tiles.map((tile) => this.cells.indexOf(tile - 1));
    const blanks = [...this.cells.keys()].filter((place) => !homes.includes(place));
    const ends = goal.includes(0) ? blanks.slice(-1) : blanks;
    this.distances = this.#searchFrom(ends.map((blank) => this.#encode([blank, ...homes])));
  }

  /** Returns the cell to slide next. @param {number[]} board */
  nextCell(board) {
    const [blank, ...places] = [0, ...this.tiles].map((tile) =>
      this.cells.indexOf(board.indexOf(tile)),
    );
    const distanceAfter = (/** @type {number} */ from) =>
      this.distances[this.#encode([from, ...places.map((at) => (at === from ? blank : at))])];
    const [best] = [...this.beside[blank]].sort((a, b) => distanceAfter(a) - distanceAfter(b));
    return this.cells[best];
  }

  /** Writes places as the digits of one number, the blank's lowest. @param {number[]} places */
  #encode(places) {
    return places.reduceRight((code, place) => code * this.cells.length + place, 0);
  }

  /** Searches breadth first. A goal's distance is 1, as 0 is "not seen". @param {number[]} queue */
  #searchFrom(queue) {
    const base = this.cells.length;
    const distances = new Uint8Array(base ** (this.tiles.length + 1));
    /** What the tile in each place adds to the code by moving up one place. */
    const weights = new Int32Array(base);
    for (const code of queue) distances[code] = 1;
    for (let next = 0; next < queue.length; next++) {
      const code = queue[next];
      const blank = code % base;
      const froms = this.beside[blank];
      for (let way = 0; way < froms.length; way++) weights[froms[way]] = 0;
      for (let weight = base; weight < distances.length; weight *= base) {
        weights[((code / weight) | 0) % base] = weight;
      }
      for (let way = 0; way < froms.length; way++) {
        const after = code + (blank - froms[way]) * (weights[froms[way]] - 1);
        if (distances[after]) continue;
        distances[after] = distances[code] + 1;
        queue.push(after);
      }
    }
    return distances;
  }
}

/** @type {Record<string, Stage>} */
const stages = {};

/** Returns the cell to slide next, or null if the board is solved. @param {TilesView} view */
function nextCell({ size, cells }) {
  const isAway = (/** @type {number} */ tile) => cells.at(tile - 1) !== tile;
  const index = STAGES[size].findIndex((tiles) => tiles.some(isAway));
  if (index < 0) return null;
  stages[`${size} ${index}`] ??= new Stage(size, index);
  return stages[`${size} ${index}`].nextCell(cells);
}

/** Returns the best next move, or null if the board is solved. @param {{view: TilesView}} play */
export function hint({ view }) {
  const slide = nextCell(view);
  return slide === null ? null : { slide };
}

/** @param {string} mode */
export const findsShortest = (mode) => mode === "easy";

/** @type {Solver<TilesView>["describeHint"]} */
export function describeHint({ slide }, { cells, size }) {
  const cell = Number(slide);
  const way = DIRECTIONS.find((each) => neighbour(cell, each, size) === cells.indexOf(0));
  const tile = cells[cell];
  const texts = {
    up: t("Hint: slide tile {tile} up.", { tile }),
    right: t("Hint: slide tile {tile} right.", { tile }),
    down: t("Hint: slide tile {tile} down.", { tile }),
    left: t("Hint: slide tile {tile} left.", { tile }),
  };
  return { cell, way, text: texts[way ?? "up"] };
}
