/** The report's table: a row for each member, and a column for each deal. */

import { createElement, find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { pageData, siteUrl } from "../shared/page.js";
import { describeAttempt } from "./report-figures.js";

/** @import {Attempt, Kind, Member} from "./report-figures.js" */

/** @type {Record<Kind, (number: number) => string>} */
const TITLES = {
  puzzles: (number) => t("Puzzle {number}", { number }),
  runs: (number) => t("Deal {number}", { number }),
  matches: (number) => t("Stage {number}", { number }),
};

export const reportData = () =>
  /** @type {{code: string, round: string, mode: string, unit: string, kind: Kind}} */ (pageData());

export const isNamed = () => /** @type {HTMLInputElement} */ (find("#named")).checked;

/** @param {number} number */
export const titleOf = (number) => TITLES[reportData().kind](number);

/** Links to a page that steps through something. @param {string} path From the room's own. */
const viewerUrl = (path) =>
  siteUrl(`/rooms/${reportData().code}/${path}`, isNamed() ? { named: "1" } : undefined);

/** @param {number} number */
export const dealUrl = (number) => viewerUrl(`rounds/${reportData().round}/deals/${number}`);

/** @type {WeakMap<Attempt, HTMLElement>} */
const cells = new WeakMap();

/** @param {Member[]} members @param {number[]} numbers The deals to show. */
export function showTable(members, numbers) {
  const { kind } = reportData();
  const heads = numbers.map((number) => {
    const title = titleOf(number);
    const link = kind === "matches" ? title : createElement("a", { href: dealUrl(number) }, title);
    return createElement("th", { scope: "col" }, link);
  });
  find("thead tr").replaceChildren(createElement("th", { scope: "col" }, t("Player")), ...heads);
  const listed = isNamed() ? members : inUnnamedOrder(members);
  find("tbody").replaceChildren(...listed.map((each, at) => createRow(each, at + 1, numbers)));
}

/** Draws an attempt again, if the table has it. @param {Attempt} attempt */
export function showAttempt(attempt) {
  const { kind, unit } = reportData();
  const [look, main, detail] = describeAttempt(attempt, kind, unit);
  const words = [createElement("b", {}, main), " ", createElement("small", {}, detail)];
  const attributes = { class: `attempt ${look}` };
  const href = attempt.play && attempt.moves && viewerUrl(`attempts/${attempt.play}`);
  const shown = href
    ? createElement("a", { ...attributes, href }, ...words)
    : createElement("span", attributes, ...words);
  cells.get(attempt)?.replaceChildren(shown);
}

/** The alphabet's order would give the names away. @param {Member[]} members */
function inUnnamedOrder(members) {
  /** @param {Member} member @param {"score" | "moves"} field */
  const sum = ({ attempts }, field) => attempts.reduce((total, each) => total + each[field], 0);
  return members
    .map((member) => ({ member, score: sum(member, "score"), moves: sum(member, "moves") }))
    .sort((a, b) => b.score - a.score || b.moves - a.moves)
    .map(({ member }) => member);
}

/** @param {Member} member @param {number} place @param {number[]} numbers */
function createRow({ nickname, attempts }, place, numbers) {
  const name = isNamed()
    ? createElement("bdi", {}, nickname)
    : t("Player {number}", { number: place });
  const row = createElement("tr", {}, createElement("th", { scope: "row" }, name));
  if (!attempts.length) {
    const attributes = { class: "absent", colspan: String(numbers.length) };
    row.append(createElement("td", attributes, t("Did not play in this round")));
    return row;
  }
  for (const number of numbers) {
    const cell = row.insertCell();
    const attempt = attempts.find((each) => each.number === number);
    if (!attempt) continue;
    cells.set(attempt, cell);
    showAttempt(attempt);
  }
  return row;
}
