/** Scoring for puzzles that compare the player's moves with par. */

import { formatDuration } from "../shared/dom.js";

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
 * @param {{status: string, turn: number, view: {par: number, moves: number}}} play
 * @param {string} title For a win. @param {boolean} [isParReachable]
 * @param {number} [timeMs] Since the card may cover the clock.
 * @returns {import("../frame/result.js").Summary}
 */
export function summaryAgainstPar(
  { status, turn, view: { moves, par } },
  title,
  isParReachable = true,
  timeMs = 0,
) {
  if (status !== "won") return { title: "Left unsolved" };
  const missed = starLimits(par, isParReachable).filter((limit) => moves > limit);
  const best = moves === par ? "Nobody can do it in fewer." : `Par is ${par}.`;
  const next = missed.length ? `${missed.at(-1)} would earn another star.` : best;
  // The leaderboard breaks ties by the second count.
  const made = turn > moves ? `${moves} moves (${turn} with undos)` : `${moves} moves`;
  return {
    title,
    stars: 3 - missed.length,
    detail: timeMs < 1000 ? `${made}. ${next}` : `${made} in ${formatDuration(timeMs)}. ${next}`,
  };
}
