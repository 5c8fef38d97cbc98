/** How a ranked game of 4096 goes on as practice when its draws have run out. */

/** @import {Play} from "#shared/types.js" */
/** @import {View4096} from "./predict.js" */

const LETTERS_PER_DRAW = 4;

/** @param {Play<View4096>} play */
export const isWaiting = ({ view }) => !view.draws.length;

/**
 * Returns the view with the spare deal's draws from this turn on. Draws run out no sooner than a
 * deal's first ones do, so all of those are in `upcoming`.
 *
 * @param {Play<View4096>} play @param {View4096} spare @returns {View4096}
 */
export function continuedView({ turn, view }, { draws: first, upcoming = "" }) {
  const [start, end] = [turn - first.length, turn].map((draw) => draw * LETTERS_PER_DRAW);
  const bytes = [...atob(upcoming.slice(start, end))].map((byte) => byte.charCodeAt(0));
  const draws = first.map((_, index) =>
    bytes.slice(3 * index, 3 * index + 3).reduce((draw, byte) => draw * 256 + byte, 0),
  );
  return { ...view, draws, upcoming: upcoming.slice(end) };
}
