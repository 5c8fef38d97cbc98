/** Sums up a round's report, and puts an attempt into words. No DOM. */

import { formatNumber, formatScore, t, tn } from "../shared/i18n.js";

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
  const [made, earned] = [tn("{count} move", "{count} moves", moves), formatScore(score, unit)];
  const after = tn("after {count} move", "after {count} moves", moves);
  if (kind === "matches") {
    const detail = moves ? earned : t("No move");
    return status === "won" ? ["won", `✓ ${t("Won")}`, detail] : ["played", t("Lost"), detail];
  }
  if (!moves) return ["idle", t("No move"), ""];
  if (kind !== "puzzles") return [status === "won" ? "won" : "played", earned, made];
  if (status === "won")
    return ["won", score ? `✓ ${formatNumber(score)}` : `✓ ${t("No score")}`, made];
  if (!left) return ["played", t("Not solved"), after];
  const short = tn("{count} move short", "{count} moves short", left.moves);
  const look = left.moves <= NEAR_MOVES ? "near" : "played";
  return [
    look,
    left.isFewest
      ? short
      : tn("At most {count} move short", "At most {count} moves short", left.moves),
    after,
  ];
}
