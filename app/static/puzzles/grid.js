/**
 * Helpers for square boards whose cells are numbered row by row.
 *
 * @typedef {"up" | "right" | "down" | "left"} Direction
 */

import { t } from "../shared/i18n.js";

/** Clockwise. @type {Direction[]} */
export const DIRECTIONS = ["up", "right", "down", "left"];

/** The change in column and row. @type {Record<Direction, [number, number]>} */
export const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { up: "down", right: "left", down: "up", left: "right" };

/**
 * Returns a cell's column and row, from 0.
 *
 * @param {number} cell @param {number} size @returns {[number, number]}
 */
export const cellPosition = (cell, size) => [cell % size, Math.floor(cell / size)];

/**
 * Returns the next cell in a direction, or null at the board's edge.
 *
 * @param {number} cell @param {Direction} direction @param {number} size
 */
export function neighbour(cell, direction, size) {
  const [column, row] = cellPosition(cell, size).map((at, axis) => at + STEPS[direction][axis]);
  return Math.min(column, row) >= 0 && Math.max(column, row) < size ? row * size + column : null;
}

/** Describes a cell's position for a screen reader. @param {number} cell @param {number} size */
export function describeCell(cell, size) {
  const [column, row] = cellPosition(cell, size);
  return t("row {row}, column {column}", { row: row + 1, column: column + 1 });
}

/**
 * Moves an element of class `piece` to a cell.
 *
 * @param {HTMLElement} piece @param {number} cell @param {number} size
 */
export function movePiece(piece, cell, size) {
  const [column, row] = cellPosition(cell, size);
  piece.style.setProperty("--x", String(column));
  piece.style.setProperty("--y", String(row));
}

/**
 * Describes a whole board for a screen reader.
 *
 * @param {number[]} cells @param {number} size @param {string} emptyLabel
 */
export function describeRows(cells, size, emptyLabel) {
  const row = (/** @type {number} */ index) => cells.slice(index * size, (index + 1) * size);
  return Array.from({ length: size }, (_, index) => {
    const pieces = row(index).map((value) => value || emptyLabel);
    return t("Row {row}: {pieces}.", { row: index + 1, pieces: pieces.join(", ") });
  }).join(" ");
}
