/** The three best of a room: its teams if it has any, and else its members. */

import { createElement } from "../shared/dom.js";
import { createTeamMark, formatScore } from "./teams.js";

/** @import {Standing, Team} from "./types.js" */

/** Returns those who stand on the podium. @param {Standing[]} members @param {Team[]} teams */
export const podiumOf = (members, teams) =>
  (teams.length ? teams : withSharedThird(members)).slice(0, 3).filter(({ score }) => score);

/** Puts two who share third place, as in a knockout, on one step. @param {Standing[]} members */
function withSharedThird(members) {
  const thirds = members.filter(({ rank }) => rank === 3);
  if (thirds.length !== 2) return members;
  const nickname = thirds.map((each) => each.nickname).join(" & ");
  return [...members.slice(0, 2), { ...thirds[0], nickname }];
}

/** Fills a list, unless it shows these already. @param {HTMLElement} list @param {(Standing | Team)[]} best */
export function showPodium(list, best) {
  const shown = JSON.stringify(best);
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  list.replaceChildren(
    ...best.map((each) =>
      createElement(
        "li",
        { "data-rank": String(each.rank) },
        createElement("span", { class: "place" }, String(each.rank)),
        "shape" in each
          ? createElement("bdi", {}, createTeamMark(each), ` ${each.name}`)
          : createElement("bdi", {}, each.nickname),
        createElement("b", {}, formatScore(each.score)),
        createElement("small", {}, "shape" in each ? "" : (each.tie_break ?? "")),
      ),
    ),
  );
}
