/** Scoring for puzzles that compare the player's moves with par. */

export const SCORE_AT_PAR = 10_000;

/** Returns the score for a win. @param {{par: number, moves: number}} view */
export const scoreAgainstPar = ({ par, moves }) => Math.round((SCORE_AT_PAR * par) / moves);

/** @param {{view: {par: number, moves: number}}} play */
export const statsAgainstPar = ({ view }) => ({ Moves: view.moves, Par: view.par });

/**
 * @param {{status: string, view: {par: number, moves: number}}} play
 * @param {string} title For a win.
 */
export function summaryAgainstPar({ status, view: { moves, par } }, title) {
  if (status !== "won") return { title: "Left unsolved" };
  const against = moves === par ? "Nobody can do it in fewer." : `Par is ${par}.`;
  return { title, detail: `${moves} moves. ${against}` };
}
