/** The score strip. */

import { element, find, formatNumber } from "../shared/dom.js";

/** @param {Record<string, string | number>} stats */
export function showStats(stats) {
  const entries = Object.entries(stats).map(([label, value]) => {
    const text = typeof value === "number" ? formatNumber(value) : value;
    return element(
      "div",
      {},
      element("dt", {}, label),
      element("dd", { "data-stat": label }, text),
    );
  });
  find("#stats").replaceChildren(...entries);
}

/** Says what kind of play this is, if it is no ordinary one. @param {import("../shared/types.js").Play | null} play */
export function showOccasion(play) {
  let text = "";
  if (play?.rival) {
    text = `Beat ${play.rival.username ?? "a guest"}: ${formatNumber(play.rival.score)}`;
  } else if (play?.daily) text = play.ranked ? "Daily challenge" : "Daily practice";
  else if (play && !play.ranked) text = "Unranked";
  else if (play?.on_wall) text = "On the wall";
  find("#occasion").textContent = text;
}
