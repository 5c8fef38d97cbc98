/** Scoring for puzzles that compare the player's moves with par. */

import { formatDuration } from "../shared/dom.js";
import { t, tn } from "../shared/i18n.js";

export const SCORE_AT_PAR = 10_000;

/** Returns the score for a win. @param {{par: number, moves: number}} view */
export const scoreAgainstPar = ({ par, moves }) => Math.round((SCORE_AT_PAR * par) / moves);

/** @param {{view: {par: number, moves: number}}} play */
export const statsAgainstPar = ({ view }) => ({ [t("Moves")]: view.moves, [t("Par")]: view.par });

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
  if (status !== "won") return { title: t("Left unsolved") };
  const missed = starLimits(par, isParReachable).filter((limit) => moves > limit);
  const best = moves === par ? t("Nobody can do it in fewer.") : t("Par is {par}.", { par });
  const next = missed.length
    ? t("{number} would earn another star.", { number: missed[missed.length - 1] })
    : best;
  // The leaderboard breaks ties by the second count.
  const made =
    turn > moves
      ? tn("{count} move ({all} with undos)", "{count} moves ({all} with undos)", moves, {
          all: turn,
        })
      : tn("{count} move", "{count} moves", moves);
  const time = formatDuration(timeMs);
  return {
    title,
    stars: 3 - missed.length,
    detail: `${timeMs < 1000 ? t("{moves}.", { moves: made }) : t("{moves} in {time}.", { moves: made, time })} ${next}`,
  };
}
