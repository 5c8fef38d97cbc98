/** Shows a play's state in the frame around the board. */

import { createElement, find, findAll, setText } from "../shared/dom.js";
import { formatDay, formatNumber, t } from "../shared/i18n.js";
import { isRankedMode } from "../shared/page.js";

/** @import {Play} from "../shared/types.js" */

/** @type {Record<string, string | number>} */
let gameStats = {};
/** @type {Record<string, string | number>} */
const extraStats = {};
/** @type {((play: Play | null) => void)[]} */
const playListeners = [];

/** Shows labelled figures in the score strip. @param {Record<string, string | number>} stats */
export function showStats(stats) {
  gameStats = stats;
  const strip = find("#stats");
  const all = { ...stats, ...extraStats, ...stats };
  if (`${findAll("dd", strip).map(({ dataset }) => dataset.stat)}` !== `${Object.keys(all)}`) {
    strip.replaceChildren(...Object.keys(all).map(createStat));
  }
  const cells = findAll("dd", strip);
  for (const [index, value] of Object.values(all).entries()) {
    const text = typeof value === "number" ? formatNumber(value) : value;
    setText(cells[index], text);
  }
}

/**
 * Shows a figure after the game's own, such as the best score.
 *
 * @param {string} label @param {string | number} value
 */
export function showExtraStat(label, value) {
  if (extraStats[label] === value) return;
  extraStats[label] = value;
  if (Object.keys(gameStats).length) showStats(gameStats);
}

/**
 * Adds a listener for each time that the open play is drawn or stored. Null means that it closed.
 *
 * @param {(play: Play | null) => void} listener
 */
export function onPlayShown(listener) {
  playListeners.push(listener);
}

/** @param {string} label */
function createStat(label) {
  const value = createElement("dd", { "data-stat": label });
  return createElement(
    "div",
    label === t("Best") ? { class: "best" } : {},
    createElement("dt", {}, label),
    value,
  );
}

/**
 * Returns what sets a play apart, such as being a daily challenge, or else an empty string.
 *
 * @param {Play} play
 */
export function describePlay(play) {
  const { mode, rival, ranked, unranked_reason, daily, on_wall, room, room_score } = play;
  if (!isRankedMode(mode)) return t("No rank");
  if (typeof room_score === "number")
    return t("Practice: the room counts {score}", { score: room_score });
  if (room) return t("Contest");
  if (rival)
    return t("Beat {name}: {score}", { name: rival.username ?? t("a guest"), score: rival.score });
  if (unranked_reason === "late") return t("Too late for a rank");
  if (!ranked && daily) return t("Practice: the daily of {day}", { day: formatDay(daily) });
  if (!ranked) return t("Practice: no rank");
  if (daily) return t("Daily challenge");
  return on_wall ? t("On the wall") : "";
}

/** Labels a special play, and tells the listeners of any. @param {Play | null} play */
export function showPlayLabel(play) {
  setText(find("#occasion"), play ? describePlay(play) : "");
  for (const listener of playListeners) listener(play);
}

/** Names a mode beside the title, and marks it in the list of modes. @param {string} mode */
export function showMode(mode) {
  const [label] = findAll("#mode");
  for (const choice of findAll("[data-mode]")) {
    const isOpen = choice.dataset.mode === mode;
    choice.setAttribute("aria-pressed", String(isOpen));
    if (!isOpen || !label) continue;
    setText(find("[data-part=name]", label), choice.textContent ?? mode);
    label.hidden = false;
  }
}

/** Marks the board as loading, or as ready. @param {boolean} isBusy */
export const setBusy = (isBusy) => find(".stage").setAttribute("aria-busy", String(isBusy));
