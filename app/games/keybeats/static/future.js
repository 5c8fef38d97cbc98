/** How a ranked game of KeyBeats goes on as practice when its next level does not come. */

import { withNextStep } from "#memory/upcoming.js";
import { BEAT_MS, REST_MS } from "./predict.js";

/** @import {Play} from "#shared/types.js" */
/** @import {KeyBeatsView} from "./predict.js" */

/** @param {Play<KeyBeatsView>} play */
export const isWaiting = ({ view }) => view.position === view.level;

/**
 * Returns the next level, with the spare deal's later notes. The rules draw a level's whole rhythm
 * anew, so that is the spare deal's from its first note on.
 *
 * @param {Play<KeyBeatsView>} play @param {KeyBeatsView} spare @returns {KeyBeatsView}
 */
export function continuedView({ view }, spare) {
  const { level } = view;
  const next = withNextStep({
    ...view,
    level: level + 1,
    upcoming: spare.upcoming?.slice(level - 1),
  });
  if (!spare.beats || !spare.upcoming_lengths) return next;
  const beats = [...spare.beats];
  for (const length of spare.upcoming_lengths.slice(0, level)) {
    const { at_ms, held_ms } = beats[beats.length - 1];
    beats.push({ at_ms: at_ms + held_ms + REST_MS, held_ms: Number(length) * BEAT_MS - REST_MS });
  }
  const upcoming_lengths = spare.upcoming_lengths.slice(level);
  return { ...next, beats, upcoming_lengths, played_ms: [], pending: 0 };
}
