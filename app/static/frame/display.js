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
 * Returns what sets a play apart, such as being a daily challenge, or else an empty string.
 *
 * @param {import("../shared/types.js").Play} play
 */
export function describePlay({ rival, ranked, unranked_reason, daily, on_wall }) {
  if (rival) return `Beat ${rival.username ?? "a guest"}: ${formatNumber(rival.score)}`;
  if (unranked_reason === "late") return "Too late for a rank";
  if (!ranked) return "Practice: no rank";
  if (daily) return "Daily challenge";
  return on_wall ? "On the wall" : "";
}

/** Labels a special play. @param {import("../shared/types.js").Play | null} play */
export const showPlayLabel = (play) => setText(find("#occasion"), play ? describePlay(play) : "");

/** Marks a mode's button as pressed. @param {string} mode */
export function showMode(mode) {
  for (const button of findAll("[data-mode]")) {
    button.setAttribute("aria-pressed", String(button.dataset.mode === mode));
  }
}

/** Marks the board as loading, or as ready. @param {boolean} isBusy */
export const setBusy = (isBusy) => find(".stage").setAttribute("aria-busy", String(isBusy));
