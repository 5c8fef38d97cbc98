/** The big screen's lists. Each member keeps one element, so that it can glide to a new place. */

import { animate, createElement, find, setText } from "../shared/dom.js";
import { formatNumber } from "../shared/i18n.js";
import { describeOthers, describeRound, describeTogether, describeTotal } from "./notes.js";
import { createTeamMark, setTeamMark, teamOf } from "./teams.js";

/** @import {Room, Standing} from "./types.js" */

const MAX_ROWS = 40;
const [FEWEST_LEADERS, MOST_LEADERS] = [3, 10];
const MAX_NAMES = 60;
const CROWDS = ["small", "medium", "large", "huge"];
const MIN_ROWS_PER_COLUMN = 6;
const MAX_COLUMNS = 3;
const GLIDE_MS = 700;

let orderTimer = 0;

/**
 * Gives a list one child for each member, and returns the children in the members' order.
 *
 * @param {HTMLElement} list @param {Standing[]} members @param {() => HTMLElement} create
 */
function keepChildren(list, members, create) {
  const old = new Map([...list.children].map((child) => [child.getAttribute("data-id"), child]));
  const children = members.map(({ id }) => {
    const child = /** @type {HTMLElement} */ (old.get(String(id)) ?? list.appendChild(create()));
    child.dataset.id = String(id);
    old.delete(String(id));
    return child;
  });
  for (const gone of old.values()) gone.remove();
  return children;
}

const createName = () =>
  createElement("span", { class: "name" }, createTeamMark(), createElement("bdi"));

/** @param {Element} name @param {Room} room @param {Standing} member */
function showName(name, room, member) {
  setTeamMark(find("i", name), teamOf(room, member));
  setText(find("bdi", name), member.nickname);
}

/** Shows the names that came last, in the order of their coming. @param {Room} room */
export function showNames(room) {
  const list = find("#names");
  const present = room.standings.filter(({ is_present }) => is_present);
  const latest = present.sort((a, b) => a.id - b.id).slice(-MAX_NAMES);
  const hasScores = room.round > 1 && room.show_everybody;
  const create = () => createElement("li", {}, createName(), createElement("small"));
  for (const [index, item] of keepChildren(list, latest, create).entries()) {
    showName(item.children[0], room, latest[index]);
    setText(item.children[1], hasScores ? formatNumber(latest[index].score) : "");
  }
  // Long names and teams take room, and the newest name would be the one that is cut off.
  const { bottom } = find(".arrivals").getBoundingClientRect();
  for (const crowd of CROWDS.slice(latest.length > 32 ? 2 : latest.length > 12 ? 1 : 0)) {
    list.dataset.crowd = crowd;
    if (list.getBoundingClientRect().bottom <= bottom + 1) break;
  }
}

const createRow = () =>
  createElement(
    "li",
    {},
    createElement("span", { class: "place" }),
    createName(),
    createElement("small"),
    createElement("b"),
  );

/** Returns the standings with this round's ranks and scores in place of the totals. @param {Room} room */
const roundStandings = ({ standings, members }) =>
  standings
    .map((each) => ({ ...each, rank: each.round_rank ?? members, score: each.round_score }))
    .sort((a, b) => a.rank - b.rank);

/** Returns the best third of those with a score, so that nobody is named for being last. @param {Standing[]} ranked */
function leadersOf(ranked) {
  const count = Math.max(FEWEST_LEADERS, Math.min(MOST_LEADERS, Math.ceil(ranked.length / 3)));
  return ranked.slice(0, MAX_ROWS).filter(({ rank, score }) => score && rank <= count);
}

/**
 * Shows the leaders or, if the host wants, everybody in columns.
 *
 * @param {Room} room @param {boolean} isRound Whether to rank by this round alone.
 */
export function showStandings(room, isRound) {
  const list = find("#standings");
  const ranked = isRound ? roundStandings(room) : room.standings;
  const all = room.is_final ? ranked : ranked.slice(0, MAX_ROWS);
  const shown = room.show_everybody ? all : leadersOf(ranked);
  const columns = Math.min(MAX_COLUMNS, Math.ceil(shown.length / 10) || 1);
  const rows = Math.max(MIN_ROWS_PER_COLUMN, Math.ceil(shown.length / columns));
  setNumbers(list, { columns, rows, count: shown.length });
  list.dataset.columns = String(columns);
  // Beside a name in a narrow column, a tie-break would leave room for a few letters only.
  list.classList.toggle("two-lines", columns === MAX_COLUMNS && shown.length <= MAX_ROWS);
  for (const [index, row] of keepChildren(list, shown, createRow).entries()) {
    const member = shown[index];
    const [place, name, note, score] = row.children;
    const share = member.score / (shown[0].score || 1);
    setNumbers(row, { index, column: Math.floor(index / rows), row: index % rows, share });
    row.dataset.rank = member.score ? String(member.rank) : "";
    setText(place, row.dataset.rank || "–");
    showName(name, room, member);
    setText(note, isRound ? describeRound(member, room) : describeTotal(member, room));
    const text = formatNumber(member.score);
    if (score.textContent && score.textContent !== text) animate(score, { scale: [1.15, 1] }, 300);
    setText(score, text);
  }
  // Moving an element would cut its glide short, so the reading order follows after the last.
  clearTimeout(orderTimer);
  if (room.is_final)
    orderTimer = setTimeout(() => list.append(...keepChildren(list, shown, createRow)), GLIDE_MS);
  setText(find("#together"), describeTogether(room, isRound));
  setText(find("#more"), describeOthers(room, shown.length));
}

/** @param {HTMLElement} element @param {Record<string, number>} numbers */
function setNumbers(element, numbers) {
  for (const [name, value] of Object.entries(numbers)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}
