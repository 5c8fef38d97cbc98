/** Shows a play's state in the frame around the board. */

import { createElement, find, findAll, setText } from "../shared/dom.js";
import { formatDay, formatNumber } from "../shared/i18n.js";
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
  for (const [label, value] of Object.entries(all)) {
    const text = typeof value === "number" ? formatNumber(value) : value;
    setText(find(`[data-stat="${label}"]`), text);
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
  return createElement("div", {}, createElement("dt", {}, label), value);
}

/**
 * Returns what sets a play apart, such as being a daily challenge, or else an empty string.
 *
 * @param {Play} play
 */
export function describePlay(play) {
  const { mode, rival, ranked, unranked_reason, daily, on_wall, room, room_score } = play;
  if (!isRankedMode(mode)) return "No rank";
  if (typeof room_score === "number")
    return `Practice: the room counts ${formatNumber(room_score)}`;
  if (room) return "Contest";
  if (rival) return `Beat ${rival.username ?? "a guest"}: ${formatNumber(rival.score)}`;
  if (unranked_reason === "late") return "Too late for a rank";
  if (!ranked && daily) return `Practice: the daily of ${formatDay(daily)}`;
  if (!ranked) return "Practice: no rank";
  if (daily) return "Daily challenge";
  return on_wall ? "On the wall" : "";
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
