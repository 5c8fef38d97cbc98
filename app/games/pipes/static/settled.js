/** The pipes that a player has marked as settled. Marks are no moves, and stay in this browser. */

import { readStored, writeStored } from "#shared/storage.js";

const KEY = "pipes:settled";
const PLAYS_KEPT = 20;

/** @returns {{id: string, cells: number[]}[]} */
const storedMarks = () => readStored(KEY, []);

/** @param {string} playId */
export const settledCells = (playId) => storedMarks().find(({ id }) => id === playId)?.cells ?? [];

/** Marks a cell, or takes its mark away. @param {string} playId @param {number} cell */
export function toggleSettled(playId, cell) {
  const before = settledCells(playId);
  const others = before.filter((each) => each !== cell);
  storeMarks(playId, before.includes(cell) ? others : [...before, cell]);
}

/** Gives a fork its source's marks, if there are any. @param {string} from @param {string} to */
export function copySettled(from, to) {
  if (settledCells(from).length) storeMarks(to, settledCells(from));
}

/** @param {string} playId @param {number[]} cells */
function storeMarks(playId, cells) {
  const others = storedMarks().filter(({ id }) => id !== playId);
  writeStored(KEY, [{ id: playId, cells }, ...others].slice(0, PLAYS_KEPT));
}
