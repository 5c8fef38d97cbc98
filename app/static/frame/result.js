/** The result card of a finished play. */

import { get } from "../shared/api.js";
import { createElement, find } from "../shared/dom.js";
import { formatNumber, formatScore, t } from "../shared/i18n.js";
import { announce } from "../shared/messages.js";
import {
  isLoggedIn,
  isRankedMode,
  pageData,
  playerTag,
  publicUrl,
  siteUrl,
} from "../shared/page.js";
import { hasShareSheet, share } from "../shared/sharing.js";

/** @import {Play} from "../shared/types.js" */
/** @typedef {{title: string, detail?: string, stars?: number}} Summary */

const PRACTICE = t("Practice: no rank.");

/** @type {Record<string, string>} */
export const UNRANKED_REASONS = {
  too_fast: t("No rank: that was faster than a person can play."),
  too_many_repeats: t("No rank after a round was shown again more than three times."),
  late: t("No rank after the day’s challenge closed."),
  room: t("A contest’s game counts in its room, and not on the leaderboard."),
  removed: t("No rank: this score was removed."),
};

const MAX_STARS = 3;

let openTimer = 0;
/** Whether the card's play ended on this page, and has not been celebrated yet. */
let isFresh = false;

const card = () => /** @type {HTMLDialogElement} */ (find("#result"));

/** @param {string} name */
const part = (name) => find(`[data-part=${name}]`, card());

/** A guest of a members' site can open neither a leaderboard nor a "Beat this" link. */
const isOutsider = () => "outsider" in card().dataset;

/** Connects the buttons and the key that close and reopen the card. */
export function setUpResult() {
  if (hasShareSheet()) part("share").textContent = t("Share");
  part("close").onclick = () => card().close();
  find("#last-result").onclick = () => open(true);
  card().onclose = () => {
    find("#last-result").hidden = !card().dataset.play;
  };
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector(":modal")) card().close();
  });
}

/**
 * Fills the card in, and opens it after a delay.
 *
 * @param {Play} play @param {Summary} summary
 * @param {object} options
 * @param {number} options.delayMs @param {boolean} options.takeFocus
 * @param {Promise<unknown>} [options.stored] Settles when the server has every move.
 */
export function showResult(play, summary, { delayMs, takeFocus, stored }) {
  isFresh = delayMs > 0;
  fill(play, summary);
  fillFromServer(play, stored);
  clearTimeout(openTimer);
  openTimer = setTimeout(() => open(takeFocus), delayMs);
}

/** Puts the server's figures in place of predicted ones. @param {Summary} summary */
export function updateResult(summary) {
  part("detail").textContent = summary.detail ?? "";
}

/** Closes the card, or keeps it from opening. */
export function hideResult() {
  clearTimeout(openTimer);
  if (!card().dataset.play) return;
  delete card().dataset.play;
  find("#last-result").hidden = true;
  card().close();
}

/** Tells whether the card has the focus, or the pointer is on one of its controls. */
export const isResultInUse = () => card().matches(":focus-within, :has(a:hover, button:hover)");

/** Makes a button the one that stands out, and that Enter presses. @param {HTMLElement} main */
function setMainAction(main) {
  const old = find(".primary", card());
  if (old === main) return;
  for (const button of [old, main]) button.autofocus = button.classList.toggle("primary");
  if (document.activeElement === old) main.focus();
}

/** @param {boolean} takeFocus */
function open(takeFocus) {
  if (takeFocus) card().show();
  else card().open = true;
  const texts = ["title", "score", "unit", "detail"].map((name) => part(name).textContent);
  announce([...texts, part("stars").getAttribute("aria-label") ?? ""].join(" "));
  celebrateIfDue();
}

/** Celebrates a score once, when the card is open and the server has confirmed it. */
function celebrateIfDue() {
  if (!isFresh || !card().open || !card().classList.contains("best")) return;
  isFresh = false;
  import("./celebration.js").then(({ celebrate }) => celebrate(card())).catch(() => {});
}

/** @param {number} [stars] */
function showStars(stars) {
  const holder = part("stars");
  holder.hidden = !stars;
  if (!stars) return holder.removeAttribute("aria-label");
  holder.setAttribute("aria-label", t("{stars} of {most} stars", { stars, most: MAX_STARS }));
  for (const [index, star] of [...holder.children].entries()) {
    star.classList.toggle("earned", index < stars);
  }
}

/** Fills in all that the play itself tells. @param {Play} play @param {Summary} summary */
function fill(play, summary) {
  const { id, game, mode, variant, daily, score, ranked } = play;
  card().dataset.play = id;
  card().dataset.status = play.status;
  card().classList.remove("best");
  part("title").textContent = summary.title;
  showStars(summary.stars);
  part("score").textContent = formatNumber(score);
  part("unit").textContent = formatScore(score, pageData().unit)
    .replace(formatNumber(score), "")
    .trim();
  part("detail").textContent = summary.detail ?? "";
  // With no network, the server's words never come.
  part("standing").textContent = play.unranked_reason === "practice" ? PRACTICE : "";
  card().querySelector("textarea")?.remove();
  compareWithRival(play);
  const board = siteUrl(
    "/leaderboard",
    daily ? { game, daily } : { game, mode, ...(ranked && variant && { variant }) },
  );
  part("board").setAttribute("href", board);
  part("standing").hidden = !isRankedMode(mode);
  part("board").hidden = !isRankedMode(mode) || isOutsider();
  part("replay").setAttribute("href", siteUrl(`/replay/${game}/${id}`));
  /** @type {HTMLAnchorElement} */ (part("signup")).search =
    `${new URLSearchParams({ next: board, guest: playerTag() })}`;
  part("invitation").hidden = isLoggedIn() || !ranked || !score;
  for (const name of ["goals", "day", "next", "share"]) part(name).hidden = true;
  setMainAction(find("[data-new-game]", card()));
  offerChallenge(play);
  part("beat").onclick = () => {
    const { title, unit } = pageData();
    const boast = t("{score} in {game}. Can you beat this?", {
      score: formatScore(score, unit),
      game: title,
    });
    const message = { text: hasShareSheet() ? boast : "", url: publicUrl(`/beat/${game}/${id}`) };
    share(message, t("Link copied. Whoever opens it gets this very game."), part("beat"));
  };
}

/** Shows "Beat this" if there is a score, and its link would work. @param {Play} play */
function offerChallenge({ deal_is_live, turns, score, status, mode }) {
  const isBeatable = score && status !== "playing" && isRankedMode(mode);
  part("beat").hidden = deal_is_live || turns.length > 1 || !isBeatable || isOutsider();
}

/**
 * Adds the goals, the rank and the day's run, once the server has the play's end.
 *
 * @param {Play} play @param {Promise<unknown>} [stored]
 */
async function fillFromServer(play, stored) {
  await stored;
  const answers = await Promise.all([
    get(`/plays/${play.id}`),
    get(`/plays/${play.id}/standing`),
    import("./standing.js"),
    play.daily && !play.rival ? get(`/daily?day=${play.daily}`) : null,
    play.daily ? import("./daily-run.js") : null,
  ]).catch(() => null);
  if (!answers || card().dataset.play !== play.id) return;
  const [latest, standing, words, day, run] = answers;
  // If the moves were refused, the server's standing is that of another ending.
  if (latest.turn !== play.turn || latest.status !== play.status) return;
  offerChallenge(latest);
  const lines = latest.unranked_reason
    ? [
        UNRANKED_REASONS[latest.unranked_reason] ?? PRACTICE,
        ...(standing.recorded ? [t("What you had scored by then still counts.")] : []),
        ...words.describePastDay(standing),
      ]
    : words.describeRanked(latest, standing);
  part("standing").textContent = lines.join(" ");
  if (latest.ranked) words.drawGoals(part("goals"), latest, standing);
  if (day) {
    const isPastPractice = !day.ends_in_ms && latest.unranked_reason === "practice";
    run?.showDailyRun(card(), day, isPastPractice);
    if (!isPastPractice) setMainAction(part("next"));
  }
  part("invitation").hidden = isLoggedIn() || !standing.recorded;
  card().classList.toggle("best", words.deservesCelebration(latest, standing));
  celebrateIfDue();
}

/** Shows both scores of a "Beat this" play, in place of the one. @param {Play} play */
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
    side(t("You"), score, rival.score),
    side(rival.username ?? t("Guest"), rival.score, score),
  );
}
