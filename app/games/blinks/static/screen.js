/** Draws the headline of a wall's big screen: who plays whom, and who has won. */

import { showStats } from "#frame/display.js";
import { stalledMs } from "#shared/api.js";
import { createElement, find, setText } from "#shared/dom.js";
import { formatScore, t, tParts } from "#shared/i18n.js";
import { describeBreak, describeStreak, describeTurn } from "#walls/evening.js";
import { celebrate } from "./celebration.js";
import { matchOf, namesIn, showWallMatch } from "./wall-match.js";

/** @import {Evening, WallPlay} from "#walls/wall-stream.js" */

/** The start of the last match that was seen running. */
let runningSince = 0;

/** @param {Evening | null} evening @param {number} nowMs The server's time. */
export function drawScreen(evening, nowMs) {
  const match = matchOf(evening);
  const hasResult = match?.view.ending === "lives";
  const main = find("main");
  main.dataset.scene = hasResult ? "result" : match ? "match" : evening?.play ? "solo" : "idle";
  main.dataset.winner = String(match?.view.winner ?? "");
  main.dataset.state = evening?.state ?? "open";
  showStats(
    match ? { [t("Steps")]: match.view.length, [t("Lives")]: match.view.lives.join(" : ") } : {},
  );
  if (!match) return;
  showWallMatch(match, nowMs);
  setText(find("#length b"), String(match.view.length));
  for (const seat of [1, 2]) {
    const streak = seat === match.streak_seat ? describeStreak(match) : "";
    const plate = find(`.plate.side-${seat}`);
    plate.dataset.streak = streak;
    fitToName(plate, namesIn(match)[seat - 1]);
  }
  if (hasResult) showWinner(match);
  else runningSince = match.started_ms;
}

/** Lets the styles set a long name smaller. @param {HTMLElement} holder @param {string} name */
const fitToName = (holder, name) => holder.style.setProperty("--letters", String(name.length));

/** @param {WallPlay} match */
function showWinner(match) {
  const { winner, completed } = match.view;
  const steps = Math.max(...completed);
  const facts = [steps ? formatScore(steps, "steps") : "", describeStreak(match)];
  const name = winner ? namesIn(match)[winner - 1] : t("A draw!");
  const shown = createElement("bdi", {}, name);
  const parts = winner ? tParts("{name} wins!", { name: shown }) : [shown];
  const heading = createElement("h2", {}, ...parts);
  if (!heading.isEqualNode(find("#winner h2"))) find("#winner h2").replaceWith(heading);
  fitToName(find("#winner"), name);
  setText(find("#winner p"), facts.filter(Boolean).join(" · "));
  if (winner && runningSince === match.started_ms) celebrate(winner);
  runningSince = 0;
}

/**
 * Returns the line under the lamps.
 *
 * @param {Evening} evening @param {number} nowMs @param {boolean} hasCode
 */
export function describeEvening(evening, nowMs, hasCode) {
  const { play, next } = evening;
  if (stalledMs()) return t("Waiting for the connection…");
  if (!play) {
    const invitation = hasCode ? t("Scan the code or step on a mat to play.") : "";
    return describeBreak(evening) || invitation || t("You are watching this wall live.");
  }
  if (!matchOf(evening)) return describeTurn(play, nowMs);
  const { phase, shows_at_ms, opens_at_ms } = play.view;
  if (phase === "waiting")
    return hasCode ? t("One seat is free. Scan the code to take it.") : t("One seat is free.");
  if (phase === "over") {
    const name = next.find(({ is_away }) => !is_away)?.name;
    return (
      describeBreak(evening) || (name ? t("{name}, you are next!", { name }) : t("Who is next?"))
    );
  }
  if (nowMs - play.started_ms < shows_at_ms) return t("Get ready…");
  return nowMs - play.started_ms < opens_at_ms ? t("Watch the windows.") : t("Go!");
}
