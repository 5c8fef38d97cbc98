/** Draws a scene at a matrix's own size. */

import { drawBoard } from "./board.js";
import { Canvas, div } from "./canvas.js";
import { drawCard, STEP_MS } from "./card.js";

/** @import {Board} from "./board.js" */
/** @import {Box} from "./canvas.js" */
/** @typedef {{at_ms: number, board?: Board, card?: import("./card.js").Card}} Scene */

const MIN_CARD_WIDTH = 16;
const MIN_CARD_HEIGHT = 8;
const NOTICE_COLOUR = "#ffb84d";

/**
 * Returns the pixels at `atMs`, and when they next change: at once while something moves.
 *
 * @param {Scene} scene @param {number} width @param {number} height @param {number} atMs
 */
export function drawScene(scene, width, height, atMs) {
  const canvas = new Canvas(width, height);
  let { board, card } = scene;
  /** @type {Box | undefined} */
  let cardBox = canvas.clip;
  let nextMs = Infinity;
  if (board && !board.stretches && (width < board.columns || height < board.rows)) {
    card = { score: `${board.needs}×${board.needs}`, colour: NOTICE_COLOUR, name: "", title: "" };
  } else if (board) {
    const boxes = share(board, width, height, Boolean(card));
    [nextMs, cardBox] = [drawBoard(canvas, boxes[0], board, atMs), boxes[1]];
  }
  if (card && cardBox) {
    const elapsedMs = Math.max(atMs - scene.at_ms, 0);
    drawCard(canvas, cardBox, card, elapsedMs);
    nextMs = Math.min(nextMs, atMs + STEP_MS - (elapsedMs % STEP_MS));
  }
  return { pixels: canvas.pixels, nextMs };
}

/**
 * Returns the board's place, and the card's if there is room beside it or below it.
 *
 * @param {Board} board @param {number} width @param {number} height @param {boolean} hasCard
 * @returns {Box[]}
 */
function share(board, width, height, hasCard) {
  if (board.stretches) return [{ left: 0, top: 0, width, height }];
  const across = Math.min(width, div(height * board.columns, board.rows));
  const down = Math.min(height, div(width * board.rows, board.columns));
  const box = { left: 0, top: 0, width: across, height: down };
  if (hasCard && width - across >= MIN_CARD_WIDTH) {
    return [box, { left: across + 1, top: 0, width: width - across - 1, height }];
  }
  if (hasCard && height - down >= MIN_CARD_HEIGHT && height > width) {
    return [box, { left: 0, top: down + 1, width, height: height - down - 1 }];
  }
  return [{ ...box, left: div(width - across, 2), top: div(height - down, 2) }];
}
