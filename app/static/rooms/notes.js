/** The words beside and under the big screen's standings. */

import { formatScore, t, tn } from "../shared/i18n.js";
import { pageData } from "../shared/page.js";
import { describeTie } from "./ties.js";

/** @import {Room, Standing} from "./types.js" */

/** @param {Standing} member @param {Room} room */
export function describeRound(member, { is_final, warm_up }) {
  if (warm_up) return "";
  const { round_points } = member;
  const round_tie_break = member.round_tie_break && describeTie(member);
  if (!is_final) return round_tie_break ?? describeProgress(member);
  const earned = round_points ? `+${formatScore(round_points, "points")}` : "";
  return round_tie_break ? `${round_tie_break} · ${earned}` : earned;
}

/** @param {Standing} member @param {Room} room */
export function describeTotal(member, { round, is_final, bracket }) {
  const { rank, previous_rank, round_points, round_score } = member;
  const tie_break = member.tie_break && describeTie(member);
  if (round === 1 && bracket) return "";
  if (round === 1) return tie_break ?? (round_points === null ? describeProgress(member) : "");
  const rise = is_final && previous_rank ? previous_rank - rank : 0;
  const moved = rise ? `${rise > 0 ? "↑" : "↓"}${Math.abs(rise)} · ` : "";
  return moved + (tie_break ?? t("+{score} this round", { score: round_points ?? round_score }));
}

/** @param {Standing} member */
function describeProgress({ solved, attempts }) {
  if (!attempts) return t("not started");
  return solved === null
    ? t("attempt {number}", { number: attempts })
    : tn("{count} solved", "{count} solved", solved);
}

/** Returns what the whole class has done. @param {Room} room @param {boolean} isRound */
export function describeTogether({ standings, scoring, warm_up, bracket }, isRound) {
  /** @param {(member: Standing) => number} count */
  const sum = (count) => standings.reduce((total, member) => total + count(member), 0);
  if (bracket || (scoring === "points" && !isRound)) return "";
  const solved = warm_up ? 0 : sum((member) => member.solved ?? 0);
  if (solved)
    return tn("Together: {count} puzzle solved", "Together: {count} puzzles solved", solved);
  const total = sum((member) => (isRound ? member.round_score : member.score));
  return total ? t("Together: {score}", { score: formatScore(total, pageData().unit) }) : "";
}

/** @param {Room} room @param {number} shown How many members are listed. */
export function describeOthers({ members, is_final }, shown) {
  if (!members) return t("Nobody has joined.");
  if (!shown)
    return is_final ? t("Nobody scored this time.") : t("The first scores will show here.");
  return shown < members ? t("Your own place is on your own screen.") : "";
}
