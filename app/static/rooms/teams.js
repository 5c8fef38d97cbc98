/** Shows teams. Each has a shape as well as a colour. */

import { createElement } from "../shared/dom.js";
import { locale } from "../shared/i18n.js";

/** @import {Team} from "./types.js" */

/** @param {HTMLElement} mark @param {Team} [team] */
export function setTeamMark(mark, team) {
  mark.hidden = !team;
  if (!team) return mark;
  mark.dataset.shape = team.shape;
  mark.style.color = team.colour;
  mark.setAttribute("aria-label", team.name);
  return mark;
}

/** @param {Team} [team] */
export const createTeamMark = (team) =>
  setTeamMark(createElement("i", { class: "team-mark", role: "img" }), team);

/** @param {{teams: Team[]}} room @param {{team: number | null}} member */
export const teamOf = ({ teams }, { team }) => teams.find(({ id }) => id === team);

/** Formats a member's score, or a team's mean to one decimal. @param {number} score */
export const formatMean = (score) =>
  score.toLocaleString(locale(), { maximumFractionDigits: score < 1000 ? 1 : 0 });

/** Lists the teams with their scores, once there are any. @param {HTMLElement} list @param {Team[]} teams */
export function showTeams(list, teams) {
  const shown = JSON.stringify(teams);
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  list.hidden = !teams.length;
  const hasScores = teams.some(({ score }) => score);
  list.replaceChildren(
    ...teams.map((team) =>
      createElement(
        "li",
        {},
        createTeamMark(team),
        createElement("bdi", {}, team.name),
        hasScores ? createElement("b", {}, formatMean(team.score)) : "",
      ),
    ),
  );
}
