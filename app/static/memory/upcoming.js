/** The later rounds that practice knows, for the memory games' `predict`. */

/** @typedef {{sequence: number[], position: number, upcoming?: string}} PracticeRound */

export const FREE_REPEATS = 3;

/**
 * Returns the view of the next round.
 *
 * @template {PracticeRound} V
 * @param {V} view It must have an upcoming step.
 * @returns {V}
 */
export function withNextStep(view) {
  const { sequence, upcoming = "" } = view;
  const longer = [...sequence, Number(upcoming[0])];
  return { ...view, sequence: longer, position: 0, upcoming: upcoming.slice(1) };
}

/**
 * Returns a view as the server shows it once the play has ended.
 *
 * @template {PracticeRound} V
 * @param {V} view
 */
export function withoutUpcoming(view) {
  const kept = Object.entries(view).filter(([name]) => !name.startsWith("upcoming"));
  return /** @type {V} */ (Object.fromEntries(kept));
}
