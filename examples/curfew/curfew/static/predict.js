/** @typedef {{lamps: boolean[], moves: number}} Street */

/** @param {number} a @param {number} b */
const distance = (a, b) =>
  Math.abs(Math.floor(a / 3) - Math.floor(b / 3)) + Math.abs((a % 3) - (b % 3));

/** @param {boolean[]} lamps @param {number} at */
export const flipped = (lamps, at) =>
  lamps.map((lit, cell) => (distance(cell, at) <= 1 ? !lit : lit));

/** @type {import("#shared/types.js").Predict<Street>} */
export function predict({ status, view }, { flip }) {
  if (status !== "playing") return null;
  const after = { lamps: flipped(view.lamps, Number(flip)), moves: view.moves + 1 };
  if (after.lamps.includes(true)) return { view: after };
  return { view: after, status: "won", score: Math.floor(400 / after.moves) };
}
