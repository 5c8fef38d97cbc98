/** The page's copy of the Simon rules. Only the server knows the next round's new step. */

/** @typedef {{sequence: number[], position: number, mistakes: number}} SimonView */

const WINNING_LENGTH = 20;

/** @type {import("../../shared/types.js").Predict<SimonView>} */
export function predict({ status, mode, view }, move) {
  const { sequence, position } = view;
  if (status !== "playing" || position === sequence.length) return null;
  if (move.again) return { view: { ...view, position: 0 } };
  if (move.timeout && mode !== "classic") return null;
  if (move.press !== sequence[position]) {
    const slipped = { ...view, mistakes: view.mistakes + 1 };
    if (mode === "standard") return { view: { ...slipped, position: 0 } };
    return { view: slipped, status: "lost" };
  }
  const after = { ...view, position: position + 1 };
  if (after.position < sequence.length) return { view: after };
  const hasWon = sequence.length === WINNING_LENGTH && mode !== "classic";
  return { view: after, score: sequence.length, status: hasWon ? "won" : "playing" };
}
