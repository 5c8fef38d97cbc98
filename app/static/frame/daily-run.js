/** The part of the result card that leads from one daily challenge to the next. */

import { createElement, find } from "../shared/dom.js";
import { formatNumber, t, tn } from "../shared/i18n.js";
import { publicUrl, siteUrl } from "../shared/page.js";
import { share } from "../shared/sharing.js";

/** @import {Day} from "../shared/types.js" */

/** @param {Day["challenges"][number]} challenge */
const isDone = ({ status }) => status !== null && status !== "playing";

/**
 * Offers today's next challenge, or sums the day up after its last. Once the day is over, its
 * ranked attempt leads to today, and practice to the day's page.
 *
 * @param {HTMLElement} card @param {Day} day @param {boolean} isPastPractice
 */
export function showDailyRun(
  card,
  { day, ends_in_ms, streak, challenges, summary },
  isPastPractice,
) {
  /** @param {string} name */
  const part = (name) => find(`[data-part=${name}]`, card);
  const done = challenges.filter(isDone);
  const next = challenges.find((challenge) => !isDone(challenge));
  const progress = { done: done.length, total: challenges.length };
  /** @param {string} textContent @param {string} href */
  const leadOn = (textContent, href) =>
    Object.assign(part("next"), { textContent, href, hidden: false });

  const dayPage = siteUrl("/daily", { day });
  if (isPastPractice) leadOn(t("More from that day"), dayPage);
  else if (!ends_in_ms) leadOn(t("Today’s challenges"), siteUrl("/daily"));
  else if (next) {
    leadOn(
      t("{done} of {total}, next: {game}", { ...progress, game: next.title }),
      siteUrl(`/play/${next.game}`, { daily: "1" }),
    );
  } else {
    leadOn(
      streak > 1
        ? tn(
            "{done} of {total}, {count} day running",
            "{done} of {total}, {count} days running",
            streak,
            progress,
          )
        : t("{done} of {total}, see your day", progress),
      dayPage,
    );
    part("day").replaceChildren(...done.map(createScore));
    part("day").hidden = false;
    part("goals").hidden = true;
  }
  // It stands where "Play again" does on other cards, so it takes Space like a button.
  part("next").onkeydown = (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) part("next").click();
  };
  const message = { text: summary, url: publicUrl(`/daily?day=${day}`) };
  part("share").hidden = !done.length || isPastPractice;
  part("share").onclick = () => share(message, t("Result copied."), part("share"));
}

/** @param {Day["challenges"][number]} challenge */
const createScore = ({ title, score }) =>
  createElement(
    "li",
    {},
    createElement("b", {}, score === null ? "–" : formatNumber(score)),
    ` ${title}`,
  );
