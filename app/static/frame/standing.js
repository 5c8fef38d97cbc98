/** What the result card says of a score: its goals, its rank, and whether it is celebrated. */

import { createElement } from "../shared/dom.js";
import { formatNumber, t } from "../shared/i18n.js";
import { isLoggedIn } from "../shared/page.js";

/** @import {Play, Standing} from "../shared/types.js" */

/** Among fewer others a rank says little, and the goals are the yardstick. */
const MIN_OTHERS_FOR_RANK = 3;

/** Returns the scores of the goals that the play's mode can meet. @param {Standing} standing */
const goalScores = ({ goals }) => goals.flatMap(({ score }) => score ?? []);

/** Tells whether a score reaches the first goal, if there is one. @param {Play} play @param {Standing} standing */
const reachesGoal = ({ score }, standing) => score >= (goalScores(standing)[0] ?? 1);

/**
 * A daily challenge has one try, and a small first score is nobody's best effort.
 *
 * @param {Play} play @param {Standing} standing
 */
const isPersonalBest = (play, standing) =>
  play.ranked &&
  !play.daily &&
  standing.personal_best &&
  (Boolean(standing.previous_best) || reachesGoal(play, standing));

/**
 * Tells whether a score meets a new goal, or beats an earlier best at a goal's height.
 *
 * @param {Play} play @param {Standing} standing
 */
export const deservesCelebration = (play, standing) =>
  standing.goals.some(({ is_new }) => is_new) ||
  (isPersonalBest(play, standing) &&
    reachesGoal(play, standing) &&
    play.score > (standing.previous_best ?? Infinity));

/** Returns the sentences about a ranked play. @param {Play} play @param {Standing} standing */
export function describeRanked(play, standing) {
  const { goals, recorded, best } = standing;
  const met = goals.findLast(({ is_new }) => is_new);
  const unmet = goals.filter((goal) => !goal.met);
  const next = unmet.find(({ score }) => score !== null) ?? unmet[0];
  const lines = [];
  if (met) lines.push(t("Goal met: {goal}!", { goal: met.title }));
  if (recorded && isPersonalBest(play, standing)) lines.push(t("Personal best!"));
  else if (!play.daily && best && !standing.personal_best)
    lines.push(t("Your best is {best}.", { best }));
  if (recorded) lines.push(...describeRank(standing));
  if (!met && next && goalScores(standing).length)
    lines.push(t("Next goal: {goal}.", { goal: next.title }));
  return lines;
}

/** @param {Standing} standing */
function describeRank({ rank, players, better_than, goals }) {
  const others = isLoggedIn() ? players - 1 : players;
  if (rank === null || (goals.length && others < MIN_OTHERS_FOR_RANK)) return [];
  const [place, all] = [formatNumber(rank), formatNumber(others + 1)];
  return [
    isLoggedIn()
      ? t("You rank {place} of {all}.", { place, all })
      : t("This score would rank {place} of {all}.", { place, all }),
    ...(better_than ? [t("Better than {percent}% of players.", { percent: better_than })] : []),
  ];
}

/** Compares practice on a past day's challenge with that day's board. @param {Standing} standing */
export function describePastDay({ practice_rank, players, rank }) {
  if (!practice_rank || !players || rank) return [];
  const [place, all] = [formatNumber(practice_rank), formatNumber(players + 1)];
  return [t("On the day, this would have ranked {place} of {all}.", { place, all })];
}

/**
 * Draws the goals at even steps along a line, filled as far as the score.
 *
 * @param {HTMLElement} scale @param {Play} play @param {Standing} standing
 */
export function drawGoals(scale, { score }, standing) {
  const marks = goalScores(standing);
  scale.hidden = !marks.length;
  const reached = marks.filter((mark) => score >= mark).length;
  const [from, to] = [marks[reached - 1] ?? 0, marks[reached] ?? Infinity];
  scale.style.setProperty("--filled", `${(reached + (score - from) / (to - from)) / marks.length}`);
  scale.setAttribute(
    "aria-label",
    t("This score reaches {reached} of {marks} goals.", { reached, marks: marks.length }),
  );
  scale.replaceChildren(
    ...standing.goals
      .filter((goal) => goal.score !== null)
      .map(({ score: mark, met, title }) =>
        createElement(
          "span",
          { title, ...(met && { class: "met" }) },
          // A goal of one point is any win at all.
          mark && mark > 1 ? formatNumber(mark) : "",
        ),
      ),
  );
}
