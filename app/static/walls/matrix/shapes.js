/** The shapes of cells, at any size. */

import { div, runsWhere } from "./canvas.js";

const [NORTH, EAST, SOUTH, WEST] = [1, 2, 4, 8];
/** Below this many pixels a shape is a plain rectangle. @type {Record<string, number>} */
const MIN_SIDES = { tile: 7, frame: 3, disc: 4, heart: 3, arrow: 3, quarter: 3, pipe: 3 };

/** @typedef {{width: number, height: number, sides: number, side: number}} Size */

/** @type {Record<string, (size: Size, x: number, y: number) => boolean>} */
const IS_INSIDE = {
  tile: ({ width, height, side }, x, y) =>
    Math.min(x, width - 1 - x) + Math.min(y, height - 1 - y) >= div(side + 6, 16),

  frame: ({ width, height, side }, x, y) =>
    Math.min(x, width - 1 - x, y, height - 1 - y) <= div(side, 16),

  disc: ({ width, height, side }, x, y) =>
    (2 * x + 1 - width) ** 2 + (2 * y + 1 - height) ** 2 <= side * (side - 1),

  heart({ width, height, side }, x, y) {
    const size = side - 1 + (side % 2);
    const [across, down] = [Math.abs(x - div(width - 1, 2)), y - div(height - size, 2)];
    const isUnderLobe = down >= 0 && Math.abs(across - div(size + 1, 4)) <= down + div(size, 7);
    return isUnderLobe && across <= div(size, 2) && across + down < size;
  },

  arrow({ width, height, sides, side }, x, y) {
    const offsets = [2 * x + 1 - width, 2 * y + 1 - height];
    const [across, along] = sides & (EAST | WEST) ? offsets.reverse() : offsets;
    const fromTip = side + (sides & (NORTH | WEST) ? along : -along);
    return fromTip > 0 && fromTip < 2 * side && 2 * Math.abs(across) <= fromTip + 1;
  },

  quarter({ width, height, sides, side }, x, y) {
    const across = sides & WEST ? width - 1 - x : x;
    const down = sides & NORTH ? height - 1 - y : y;
    const distance = (2 * across + 1) ** 2 + (2 * down + 1) ** 2;
    const isInHub = side >= 8 && 25 * distance < 16 * side * side;
    const isInGap = Math.min(across, down) < div(side + 16, 24);
    return distance <= 4 * side * (side + 1) && !isInHub && !isInGap;
  },

  pipe({ width, height, sides, side }, x, y) {
    const thickness = div(side, 3);
    const [across, down] = [x - div(width - thickness, 2), y - div(height - thickness, 2)];
    const hasBulb = side >= 5 && [NORTH, EAST, SOUTH, WEST].includes(sides);
    if (hasBulb && Math.min(across, down) >= -1 && Math.max(across, down) <= thickness) return true;
    const isLevel = down >= 0 && down < thickness;
    if (across >= 0 && across < thickness) {
      return isLevel || Boolean(sides & (down < 0 ? NORTH : SOUTH));
    }
    return isLevel && Boolean(sides & (across < 0 ? WEST : EAST));
  },
};

/** @param {string} shape @param {Size} size */
export function shapeRuns(shape, size) {
  const isDrawn = size.side >= MIN_SIDES[shape];
  return runsWhere((x, y) => !isDrawn || IS_INSIDE[shape](size, x, y), size.width, size.height);
}
