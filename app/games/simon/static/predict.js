/** The page's copy of the Simon rules. Only practice knows the next round's new step. */

import { spendRepeat } from "#memory/rounds.js";
import { FREE_REPEATS, withNextStep, withoutUpcoming } from "#memory/upcoming.js";

/** @typedef {{sequence: number[], position: number, mistakes: number, upcoming?: string}} SimonView */

export const WINNING_LENGTH = 20;
export const GAP_MS = 100;

/** Returns how long each tone of a round lasts. @param {number} length */
export const toneMs = (length) => (length <= 5 ? 420 : length <= 13 ? 320 : 240);

/** @type {import("#shared/types.js").Predict<SimonView>} */
export function predict(play, move) {
  const { status, mode, view } = play;
  const { sequence, position } = view;
  if (status !== "playing" || position === sequence.length) return null;
  if (move.again) return { view: { ...view, position: 0 }, repeats_left: spendRepeat(play) };
  if (move.timeout && mode !== "classic") return null;
  if (move.press !== sequence.at(mode === "reverse" ? -1 - position : position)) {
    const afterMistake = { ...view, mistakes: view.mistakes + 1 };
    if (mode === "standard") return { view: { ...afterMistake, position: 0 } };
    return { view: withoutUpcoming(afterMistake), status: "lost" };
  }
  const after = { ...view, position: position + 1 };
  if (after.position < sequence.length) return { view: after };
  const score = sequence.length;
  if (score === WINNING_LENGTH && mode !== "classic") {
    return { view: withoutUpcoming(after), score, status: "won" };
  }
  if (!view.upcoming) return { view: after, score, status };
  return { view: withNextStep(view), score, repeats_left: FREE_REPEATS };
}
