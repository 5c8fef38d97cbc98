/** The score strip. */

import { createElement, find, formatNumber, setText } from "../shared/dom.js";

/** @param {Record<string, string | number>} stats */
export function showStats(stats) {
  const strip = find("#stats");
  if (strip.children.length !== Object.keys(stats).length) {
    const entry = (/** @type {string} */ label) =>
      createElement(
        "div",
        {},
        createElement("dt", {}, label),
        createElement("dd", { "data-stat": label }),
      );
    strip.replaceChildren(...Object.keys(stats).map(entry));
  }
  for (const [label, value] of Object.entries(stats)) {
    setText(
      find(`[data-stat="${label}"]`),
      typeof value === "number" ? formatNumber(value) : value,
    );
  }
}

/** Says what kind of play this is, if it is no ordinary one. @param {import("../shared/types.js").Play | null} play */
export function showPlayLabel(play) {
  let text = "";
  if (play?.rival) {
    text = `Beat ${play.rival.username ?? "a guest"}: ${formatNumber(play.rival.score)}`;
  } else if (play?.daily) text = play.ranked ? "Daily challenge" : "Daily practice";
  else if (play && !play.ranked) text = "Unranked";
  else if (play?.on_wall) text = "On the wall";
  setText(find("#occasion"), text);
}
