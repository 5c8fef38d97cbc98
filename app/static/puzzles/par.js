/** Scoring for puzzles that compare the player's moves with par. */

export const SCORE_AT_PAR = 10_000;

/** Returns the score for a win. @param {{par: number, moves: number}} view */
export const scoreAgainstPar = ({ par, moves }) => Math.round((SCORE_AT_PAR * par) / moves);

/** @param {{view: {par: number, moves: number}}} play */
export const statsAgainstPar = ({ view }) => ({ Moves: view.moves, Par: view.par });

/**
 * Returns the most moves that earn three stars, and two. Any other win earns one.
 *
 * @param {number} par @param {boolean} isParReachable Or else it is only a lower bound.
 */
export const starLimits = (par, isParReachable) =>
  isParReachable ? [par, 2 * par] : [3 * par, 6 * par];

/**
 * @param {{status: string, view: {par: number, moves: number}}} play
 * @param {string} title For a win. @param {boolean} [isParReachable]
 * @param {string} [time] Since the card may cover the clock.
 * @returns {import("../frame/result.js").Summary}
 */
export function summaryAgainstPar(
  { status, view: { moves, par } },
  title,
  isParReachable = true,
  time = "",
) {
  if (status !== "won") return { title: "Left unsolved" };
  const missed = starLimits(par, isParReachable).filter((limit) => moves > limit);
  const best = moves === par ? "Nobody can do it in fewer." : `Par is ${par}.`;
  const next = missed.length ? `${missed.at(-1)} would earn another star.` : best;
  return {
    title,
    stars: 3 - missed.length,
    detail: `${moves} moves${time && ` in ${time}`}. ${next}`,
  };
}
