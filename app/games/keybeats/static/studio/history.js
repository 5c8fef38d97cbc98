/** A draft with its undo and redo. It is plain data, so that it can be stored. */

/** @import {Draft} from "./draft.js" */

/**
 * @typedef {object} History
 * @property {Draft} draft
 * @property {Draft[]} past The latest is last.
 * @property {Draft[]} future The next is last.
 * @property {string} group Edits of one group that follow each other are undone together.
 */

export const MAX_UNDOS = 100;
/** All steps are stored at each edit, so a long piece keeps fewer of them. */
const MAX_PAST_NOTES = 20_000;

/** @param {Draft} draft @returns {History} */
export const startHistory = (draft) => ({ draft, past: [], future: [], group: "" });

/** @param {Draft[]} past */
function trim(past) {
  const kept = past.slice(-MAX_UNDOS);
  const count = () => kept.reduce((sum, { tune, drums }) => sum + tune.length + drums.length, 0);
  while (count() > MAX_PAST_NOTES) kept.shift();
  return kept;
}

/** @param {History} history @param {Draft} draft @param {string} [group] @returns {History} */
export function commit(history, draft, group = "") {
  if (JSON.stringify(draft) === JSON.stringify(history.draft)) return history;
  const isSameStep = group && group === history.group;
  const past = isSameStep ? history.past : trim([...history.past, history.draft]);
  return { draft, past, future: [], group };
}

/** @param {History} history @returns {History} */
export function undo(history) {
  const { draft, past, future } = history;
  const last = past.at(-1);
  if (!last) return history;
  return { draft: last, past: past.slice(0, -1), future: [...future, draft], group: "" };
}

/** @param {History} history @returns {History} */
export function redo(history) {
  const { draft, past, future } = history;
  const next = future.at(-1);
  if (!next) return history;
  return { draft: next, past: [...past, draft], future: future.slice(0, -1), group: "" };
}
