/** The big screen's lists. Each member keeps one element, so that it can glide to a new place. */

import { animate, createElement, find, formatNumber, setText } from "../shared/dom.js";

/** @import {Room, Standing} from "./types.js" */

const MAX_ROWS = 40;
const MAX_NAMES = 60;
const MIN_ROWS_PER_COLUMN = 6;
const MAX_COLUMNS = 3;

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

/** Shows the names that came last, in the order of their coming. @param {Room} room */
export function showNames({ standings, round }) {
  const list = find("#names");
  const latest = [...standings].sort((a, b) => a.id - b.id).slice(-MAX_NAMES);
  list.dataset.crowd = latest.length > 40 ? "large" : latest.length > 15 ? "medium" : "small";
  const create = () => createElement("li", {}, createElement("bdi"), createElement("small"));
  for (const [index, item] of keepChildren(list, latest, create).entries()) {
    setText(item.children[0], latest[index].nickname);
    setText(item.children[1], round > 1 ? formatNumber(latest[index].score) : "");
  }
}

const createRow = () =>
  createElement(
    "li",
    {},
    createElement("span", { class: "place" }),
    createElement("bdi"),
    createElement("small"),
    createElement("b"),
  );

/** Shows the standings in columns. Once they are final, it shows all. @param {Room} room */
export function showStandings(room) {
  const list = find("#standings");
  const shown = room.is_final ? room.standings : room.standings.slice(0, MAX_ROWS);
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
    setText(name, member.nickname);
    setText(note, member.tie_break ?? describeProgress(member, room));
    const text = formatNumber(member.score);
    if (score.textContent && score.textContent !== text) animate(score, { scale: [1.15, 1] }, 300);
    setText(score, text);
  }
  // Moving an element would cut its glide short, so the reading order waits for the end.
  if (room.is_final) list.append(...keepChildren(list, shown, createRow));
  const hidden = room.standings.length - shown.length;
  const more = hidden
    ? `and ${formatNumber(hidden)} more, whose ranks are on their own screens`
    : "";
  setText(find("#more"), shown.length ? more : "Nobody has joined.");
}

/** @param {Standing} member @param {Room} room */
function describeProgress({ solved, attempts, round_score }, { round }) {
  if (round > 1) return `+${formatNumber(round_score)} this round`;
  if (!attempts) return "not started";
  return solved === null ? `attempt ${attempts}` : `${solved} solved`;
}

/** @param {HTMLElement} element @param {Record<string, number>} numbers */
function setNumbers(element, numbers) {
  for (const [name, value] of Object.entries(numbers)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}
