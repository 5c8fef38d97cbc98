/** The three best of a room: its teams if it has any, and else its members. */

import { createElement } from "../shared/dom.js";
import { createTeamMark, formatMean } from "./teams.js";
import { describeTie } from "./ties.js";

/** @import {Standing, Team} from "./types.js" */
/** @typedef {(Standing | Team)[]} Step */

const STEPS = 3;
const MOST_ON_A_STEP = 6;

/**
 * Returns who stands on each step. All who share the last step's rank stand on it together.
 *
 * @param {Standing[]} members @param {Team[]} teams @returns {Step[]}
 */
export function podiumOf(members, teams) {
  /** @type {Step} */
  const ranked = teams.length ? teams : members;
  const best = ranked.filter(({ rank, score }) => score && rank <= STEPS);
  const last = best.slice(STEPS - 1, STEPS - 1 + MOST_ON_A_STEP);
  return [best.slice(0, 1), best.slice(1, 2), last].filter((step) => step.length);
}

/** @param {Standing | Team} each @param {number} at Its place on the step. */
const nameOf = (each, at) => [
  at ? " & " : "",
  "shape" in each
    ? createElement("span", { class: "team-name" }, createTeamMark(each), ` ${each.name}`)
    : each.nickname,
];

/** Fills a list, unless it shows these already. @param {HTMLElement} list @param {Step[]} steps */
export function showPodium(list, steps) {
  const shown = JSON.stringify(steps);
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  list.replaceChildren(
    ...steps.map((step) => {
      const [first] = step;
      return createElement(
        "li",
        { "data-rank": String(first.rank), "data-names": String(step.length) },
        createElement("span", { class: "place" }, String(first.rank)),
        createElement("bdi", {}, ...step.flatMap(nameOf)),
        createElement("b", {}, formatMean(first.score)),
        createElement("small", {}, "shape" in first || !first.tie_break ? "" : describeTie(first)),
      );
    }),
  );
}
