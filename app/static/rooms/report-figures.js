/** Sums up a round's report, and puts an attempt into words. No DOM. */

import { formatCount } from "../shared/dom.js";
import { formatNumber } from "../shared/i18n.js";

/**
 * @typedef {object} Attempt
 * @property {number} number
 * @property {string | null} play
 * @property {string} status
 * @property {number} score
 * @property {number} moves
 * @property {any} [view]
 * @property {{moves: number, isFewest: boolean}} [left] What the solver still needs from `view`.
 */
/** @typedef {{id: number, nickname: string, attempts: Attempt[]}} Member */
/** @typedef {{number: number, tried: number, solved: number, meanScore: number}} Deal */
/** @typedef {"puzzles" | "runs" | "matches"} Kind What a game's attempts are. */

const NEAR_MOVES = 3;

/** Sums up each deal, over those who made a move in it. @param {Member[]} members */
export function dealsOf(members) {
  /** @type {Deal[]} */
  const deals = [];
  for (const { number, moves, status, score } of members.flatMap(({ attempts }) => attempts)) {
    deals[number] ??= { number, tried: 0, solved: 0, meanScore: 0 };
    const deal = deals[number];
    if (!moves) continue;
    deal.tried++;
    deal.solved += Number(status === "won");
    deal.meanScore += (score - deal.meanScore) / deal.tried;
  }
  return deals.filter(Boolean);
}

/**
 * Lists the puzzles that beat the most players, or the deals with the lowest scores. A late deal
 * that few reached before the bell does not pass for a hard one.
 *
 * @param {Deal[]} deals @param {Kind} kind
 */
export function hardestOf(deals, kind) {
  const beaten = (/** @type {Deal} */ { tried, solved }) => tried - solved;
  if (kind === "puzzles")
    return deals.filter(beaten).sort((a, b) => beaten(b) - beaten(a) || a.tried - b.tried);
  const most = Math.max(1, ...deals.map(({ tried }) => tried));
  return deals.filter(({ tried }) => tried >= most / 2).sort((a, b) => a.meanScore - b.meanScore);
}

/**
 * Returns an attempt's look, its main words and those under them.
 *
 * @param {Attempt} attempt @param {Kind} kind @param {string} unit
 * @returns {[look: string, main: string, detail: string]}
 */
export function describeAttempt({ status, score, moves, left }, kind, unit) {
  const [made, earned] = [formatCount(moves, "moves"), formatCount(score, unit)];
  if (kind === "matches") {
    const detail = moves ? earned : "No move";
    return status === "won" ? ["won", "✓ Won", detail] : ["played", "Lost", detail];
  }
  if (!moves) return ["idle", "No move", ""];
  if (kind !== "puzzles") return [status === "won" ? "won" : "played", earned, made];
  if (status === "won") return ["won", score ? `✓ ${formatNumber(score)}` : "✓ No score", made];
  if (!left) return ["played", "Not solved", `after ${made}`];
  const short = `${formatCount(left.moves, "moves")} short`;
  const look = left.moves <= NEAR_MOVES ? "near" : "played";
  return [look, left.isFewest ? short : `At most ${short}`, `after ${made}`];
}
