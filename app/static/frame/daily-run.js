/** The part of the result card that leads from one daily challenge to the next. */

import { createElement, find, formatNumber } from "../shared/dom.js";
import { publicUrl, siteUrl } from "../shared/page.js";
import { share } from "../shared/sharing.js";

/** @import {Day} from "../shared/types.js" */

/** @param {Day["challenges"][number]} challenge */
const isDone = ({ status }) => status !== null && status !== "playing";

/**
 * Offers today's next challenge, or sums the day up after its last. A past day leads to its page.
 *
 * @param {HTMLElement} card @param {Day} day
 */
export function showDailyRun(card, { day, ends_in_ms, streak, challenges, summary }) {
  /** @param {string} name */
  const part = (name) => find(`[data-part=${name}]`, card);
  const done = challenges.filter(isDone);
  const next = challenges.find((challenge) => !isDone(challenge));
  const count = `${done.length} of ${challenges.length}`;
  /** @param {string} textContent @param {string} href */
  const leadOn = (textContent, href) =>
    Object.assign(part("next"), { textContent, href, hidden: false });

  const dayPage = siteUrl("/daily", { day });
  if (!ends_in_ms) leadOn("More from that day", dayPage);
  else if (next) {
    leadOn(`${count}, next: ${next.title}`, siteUrl(`/play/${next.game}`, { daily: "1" }));
  } else {
    leadOn(streak > 1 ? `${count}, ${streak} days running` : `${count}, see your day`, dayPage);
    part("day").replaceChildren(...done.map(createScore));
    part("day").hidden = false;
    part("goals").hidden = true;
  }
  const message = { text: summary, url: publicUrl(`/daily?day=${day}`) };
  part("share").hidden = !done.length;
  part("share").onclick = () => share(message, "Result copied.", part("share"));
}

/** @param {Day["challenges"][number]} challenge */
const createScore = ({ title, score }) =>
  createElement(
    "li",
    {},
    createElement("b", {}, score === null ? "–" : formatNumber(score)),
    ` ${title}`,
  );
