/** Draws a board's cells as they stand at one moment. */

import { div, parseColour } from "./canvas.js";
import { largestScale, textHeight, textRuns, textWidth } from "./font.js";
import { shapeRuns } from "./shapes.js";

/** @import {Box, Canvas, Colour} from "./canvas.js" */

/** @typedef {typeof USUAL_CELL & {x: number, y: number, colour: string}} Cell */

/**
 * @typedef {object} Board
 * @property {string} title
 * @property {number} started_ms
 * @property {number} columns
 * @property {number} rows
 * @property {number} needs
 * @property {boolean} stretches
 * @property {Cell[]} cells Without the fields that are as usual.
 */

const USUAL_CELL = {
  shape: "tile",
  label: "",
  short_label: "",
  width: 1,
  height: 1,
  sides: 0,
  start_ms: 0,
  end_ms: Infinity,
  effect: "none",
  effect_ms: 0,
  from_x: 0,
  from_y: 0,
  from_colour: "#000000",
};
const DONE = 1000;
const MIN_SIDE_FOR_GAP = 3;
const INK = [255, 255, 255];
const FACE_UNDER_LABEL = 420;

/**
 * Draws a board, and returns when it next changes: `atMs` itself while something moves.
 *
 * @param {Canvas} canvas @param {Box} box @param {Board} board @param {number} atMs
 */
export function drawBoard(canvas, box, board, atMs) {
  canvas.clip = box;
  const across = createAxis(box.left, box.width, board.columns);
  const down = createAxis(box.top, box.height, board.rows);
  const nowMs = Math.max(atMs - board.started_ms, 0);
  let nextMs = Infinity;
  for (const given of board.cells) {
    const cell = { ...USUAL_CELL, ...given };
    if (cell.end_ms <= nowMs) continue;
    if (nowMs < cell.start_ms) {
      nextMs = Math.min(nextMs, cell.start_ms);
      continue;
    }
    const isMoving = nowMs < cell.start_ms + cell.effect_ms;
    const progress = isMoving ? div(DONE * (nowMs - cell.start_ms), cell.effect_ms) : DONE;
    nextMs = Math.min(nextMs, isMoving ? nowMs : cell.end_ms);
    drawCell(canvas, across, down, cell, progress);
  }
  return nextMs + board.started_ms;
}

/** Turns places into pixels. @param {number} start @param {number} room @param {number} places */
function createAxis(start, room, places) {
  const isEven = (room + 1) % places === 0 && room + 1 >= MIN_SIDE_FOR_GAP * places;
  const pixels = room + Number(isEven);
  /** @param {number} place */
  const edge = (place) => start + div(place * pixels, places);
  return {
    edge,
    /** @param {number} place @param {number} size */
    length: (place, size) => Math.max(edge(place + size) - edge(place), 1),
    /** @param {number} size */
    least: (size) => Math.max(div(size * pixels, places), 1),
  };
}

/**
 * @param {Canvas} canvas
 * @param {ReturnType<typeof createAxis>} across @param {ReturnType<typeof createAxis>} down
 * @param {Cell} cell @param {number} progress
 */
function drawCell(canvas, across, down, cell, progress) {
  const least = [across.least(cell.width), down.least(cell.height)];
  const gap = Number(cell.shape === "tile" && Math.min(...least) >= MIN_SIDE_FOR_GAP);
  let [left, width] = [across.edge(cell.x), across.length(cell.x, cell.width) - gap];
  let [top, height] = [down.edge(cell.y), down.length(cell.y, cell.height) - gap];
  let [label, scale] = fitLabel(cell, least[0] - gap, least[1] - gap);
  let [colour, side] = [parseColour(cell.colour), Math.min(...least) - gap];
  const eased = cell.effect === "fall" ? progress : DONE - div((DONE - progress) ** 2, DONE);
  const inset = cell.effect === "grow" ? between(div(side - 1, 2), 0, eased) : 0;
  if (cell.effect === "slide" || cell.effect === "fall") {
    left = between(across.edge(cell.from_x), left, eased);
    top = between(down.edge(cell.from_y), top, eased);
  } else if (cell.effect === "fade") {
    colour = blend(parseColour(cell.from_colour), colour, progress);
  } else if (inset) {
    [left, top, label] = [left + inset, top + inset, ""];
    [width, height, side] = [width - 2 * inset, height - 2 * inset, side - 2 * inset];
  }
  if (cell.shape !== "text") {
    const face = scale ? blend([0, 0, 0], colour, FACE_UNDER_LABEL) : colour;
    const runs = shapeRuns(cell.shape, { width, height, sides: cell.sides, side });
    canvas.paint(runs, left, top, face);
    colour = INK;
  }
  if (!label) return;
  left += div(width - textWidth(label, scale), 2);
  top += div(height - textHeight(label, scale), 2);
  canvas.paint(textRuns(label, scale), left, top, colour);
}

/** @param {Cell} cell @param {number} width @param {number} height @returns {[string, number]} */
function fitLabel(cell, width, height) {
  for (const label of [cell.label, cell.short_label]) {
    const scale = largestScale(label, width, height);
    if (scale && cell.shape === "text") return [label, scale];
    if (scale) return [label, largestScale(label, width - 2, height - div(height, 4)) || 1];
  }
  return ["", 0];
}

/** @param {number} start @param {number} end @param {number} progress */
const between = (start, end, progress) => start + div((end - start) * progress + DONE / 2, DONE);

/** @param {Colour} start @param {Colour} end @param {number} progress */
const blend = (start, end, progress) => start.map((part, at) => between(part, end[at], progress));
