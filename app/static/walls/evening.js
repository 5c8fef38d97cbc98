/** Shows a wall's evening, on its screen and on its phones: the queue, the best and any break. */

import { createElement, find, formatCount, setText } from "../shared/dom.js";
import { pageData } from "../shared/page.js";

/** @import {Evening, WallPlay} from "./wall-stream.js" */

/** Says why nobody can play, or returns "" while the wall is open. @param {Evening} evening */
export function describeBreak({ state, opens_at }) {
  if (state === "closed") return `Closed for now. The wall opens at ${opens_at}.`;
  return state === "open" ? "" : "The wall is taking a break. The queue keeps its order.";
}

/** Says how a winning streak stands, or returns "" if there is none. @param {WallPlay} match */
export const describeStreak = ({ streak }) => (streak > 1 ? `${streak} wins in a row` : "");

/** Lists tonight's best. @param {Evening} evening @param {string | null} [ownName] */
export function showBest({ best }, ownName) {
  const rows = best.map(({ name, score }) =>
    createElement(
      "li",
      name && name === ownName ? { class: "own" } : {},
      createElement("bdi", {}, name ?? "On the mats"),
      createElement("span", {}, formatCount(score, pageData().unit)),
    ),
  );
  find("#best ol").replaceChildren(...rows);
  find("#best p").hidden = best.length > 0;
}

/** Lists the head of the queue. @param {Evening} evening */
export function showQueue({ next, queue_length }) {
  const rows = next.map(({ name, is_away, is_called }) =>
    createElement(
      "li",
      { class: is_called ? "called" : is_away ? "away" : "" },
      createElement("bdi", {}, name ?? "A guest"),
      createElement("span", {}, is_called ? "Wake your phone!" : is_away ? "Phone asleep" : ""),
    ),
  );
  find("#next ol").replaceChildren(...rows);
  find("#next p").hidden = queue_length > 0;
  setText(find("#next h2 span"), queue_length ? `${queue_length} in the queue` : "");
}
