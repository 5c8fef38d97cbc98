/** How a ranked game of KeyBeats goes on as practice when its next level does not come. */

import { nextLevel } from "./predict.js";

/** @import {Play} from "#shared/types.js" */
/** @import {KeyBeatsView} from "./predict.js" */

/** @param {Play<KeyBeatsView>} play */
export const isWaiting = ({ view }) => view.position === view.level;

/**
 * Returns the next level, with the spare deal's later notes.
 *
 * @param {Play<KeyBeatsView>} play @param {KeyBeatsView} spare @returns {KeyBeatsView}
 */
export function continuedView({ view }, { upcoming, upcoming_lengths }) {
  const known = view.level - 1;
  return nextLevel({
    ...view,
    upcoming: upcoming?.slice(known),
    ...(upcoming_lengths && { upcoming_lengths: upcoming_lengths.slice(known) }),
  });
}
