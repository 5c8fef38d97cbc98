/** Shows a play's state in the frame around the board. */

import { createElement, find, findAll, formatNumber, setText } from "../shared/dom.js";

/** Shows labelled figures in the score strip. @param {Record<string, string | number>} stats */
export function showStats(stats) {
  const strip = find("#stats");
  if (strip.children.length !== Object.keys(stats).length) {
    strip.replaceChildren(...Object.keys(stats).map(createStat));
  }
  for (const [label, value] of Object.entries(stats)) {
    const text = typeof value === "number" ? formatNumber(value) : value;
    setText(find(`[data-stat="${label}"]`), text);
  }
}

/** @param {string} label */
function createStat(label) {
  const value = createElement("dd", { "data-stat": label });
  return createElement("div", {}, createElement("dt", {}, label), value);
}

/**
 * Labels a special play, such as a daily challenge.
 *
 * @param {import("../shared/types.js").Play | null} play
 */
export function showPlayLabel(play) {
  let text = "";
  if (play?.rival) {
    text = `Beat ${play.rival.username ?? "a guest"}: ${formatNumber(play.rival.score)}`;
  } else if (play?.daily) text = play.ranked ? "Daily challenge" : "Daily practice";
  else if (play && !play.ranked) text = "Unranked";
  else if (play?.on_wall) text = "On the wall";
  setText(find("#occasion"), text);
}

/** Marks a mode's button as pressed. @param {string} mode */
export function showMode(mode) {
  for (const button of findAll("[data-mode]")) {
    button.setAttribute("aria-pressed", String(button.dataset.mode === mode));
  }
}

/** Marks the board as loading, or as ready. @param {boolean} isBusy */
export const setBusy = (isBusy) => find(".stage").setAttribute("aria-busy", String(isBusy));
