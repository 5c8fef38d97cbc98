/** The result card. */

import { get } from "../shared/api.js";
import { copyText } from "../shared/clipboard.js";
import { createElement, find, formatCount, formatNumber } from "../shared/dom.js";
import { announce } from "../shared/messages.js";

/** @import {Play} from "../shared/types.js" */
/** @typedef {{title: string, detail?: string}} Summary */

/** @type {Record<string, string>} */
const UNRANKED = {
  too_fast: "it was faster than a person can play",
  too_many_repeats: "one round was shown again more than three times",
  practice: "only the day’s first attempt counts",
  known_deal: "this deal was known beforehand",
  removed: "its score was removed",
};

export const card = /** @type {HTMLDialogElement} */ (find("#result"));
const { title = "", unit = "points" } = find("main").dataset;
const isGuest = !document.body.dataset.username;

/** @param {string} name */
const part = (name) => find(`[data-part=${name}]`, card);

/**
 * @param {Play} play @param {Summary} summary
 * @param {Promise<unknown>} stored Settles when the server has every move.
 */
export async function fillResult(play, summary, stored) {
  card.dataset.play = play.id;
  card.dataset.status = play.status;
  part("title").textContent = summary.title;
  part("score").textContent = formatNumber(play.score);
  part("unit").textContent = formatCount(play.score, unit).replace(/^\S+ /, "");
  part("detail").textContent = summary.detail ?? "";
  part("standing").textContent = "";
  card.querySelector("textarea")?.remove();
  compareWithRival(play);
  const query = play.daily ? `daily=${play.daily}` : `mode=${play.mode}`;
  const board = `/leaderboard?game=${play.game}&${query}`;
  part("board").setAttribute("href", board);
  part("replay").setAttribute("href", `/replay/${play.game}/${play.id}`);
  part("signup").setAttribute("href", `/signup?next=${encodeURIComponent(board)}`);
  part("invitation").hidden = !isGuest || !play.ranked || !play.score;
  const isTodays = play.daily === new Date().toISOString().slice(0, 10);
  part("share").hidden = !play.daily || !play.ranked;
  part("beat").hidden = isTodays || "turns" in play.view;
  part("beat").onclick = () => {
    const link = `${find("main").dataset.origin}/beat/${play.game}/${play.id}`;
    copyText(link, "Link copied. Whoever opens it gets this very game.", part("beat"));
  };
  offerDailyText(play, []);

  await stored;
  const [latest, standing] = await Promise.all(
    [`/plays/${play.id}`, `/plays/${play.id}/standing`].map((path) => get(path).catch(() => null)),
  );
  if (card.dataset.play !== play.id || !latest || !standing) return;
  const lines = describeStanding(latest, standing);
  part("standing").textContent = lines.join(" ");
  part("invitation").hidden = !isGuest || !standing.recorded;
  if (standing.streak) offerDailyText(play, [`Streak: ${formatCount(standing.streak, "days")}`]);
}

/** @param {boolean} [takeFocus] */
export function openResult(takeFocus = true) {
  if (takeFocus) card.show();
  else card.open = true;
  const said = ["title", "score", "unit", "detail"].map((name) => part(name).textContent);
  announce(said.join(" "));
}

/** @param {Play} play @param {any} standing */
function describeStanding(play, standing) {
  if (!play.ranked) return [`Unranked: ${UNRANKED[play.unranked_reason ?? ""]}.`];
  if (!standing.recorded) return [];
  const rank = formatNumber(standing.rank);
  const lines = [];
  if (!play.daily) {
    lines.push(
      standing.personal_best ? "Personal best!" : `Your best is ${formatNumber(standing.best)}.`,
    );
  }
  if (!isGuest) lines.push(`You rank ${rank} of ${formatNumber(standing.players)}.`);
  else lines.push(`This score would rank ${rank}.`);
  if (standing.better_than) lines.push(`Better than ${standing.better_than}% of players.`);
  if (standing.streak > 1) lines.push(`${standing.streak} days running.`);
  return lines;
}

/** @param {Play} play */
function compareWithRival({ rival, score }) {
  part("score").parentElement?.toggleAttribute("hidden", Boolean(rival));
  part("versus").hidden = !rival;
  if (!rival) return;
  /** @param {string} name @param {number} own @param {number} other */
  const side = (name, own, other) =>
    createElement(
      "div",
      own > other ? { class: "ahead" } : {},
      createElement("dt", {}, own > other ? `${name} ★` : name),
      createElement("dd", {}, formatNumber(own)),
    );
  part("versus").replaceChildren(
    side("You", score, rival.score),
    side(rival.username ?? "Guest", rival.score, score),
  );
}

/** @param {Play} play @param {string[]} more */
function offerDailyText(play, more) {
  const lines = [
    `Afterglow daily, ${play.daily}`,
    `${title}: ${formatCount(play.score, unit)}`,
    ...more,
    `${find("main").dataset.origin}/play/${play.game}?daily=1`,
  ];
  part("share").onclick = () => copyText(lines.join("\n"), "Result copied.", part("share"));
}

part("close").addEventListener("click", () => card.close());
find("#last-result").addEventListener("click", () => openResult());
card.addEventListener("close", () => {
  find("#last-result").hidden = false;
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector(":modal")) card.close();
});
