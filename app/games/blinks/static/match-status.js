/** Shows how a match stands: the status line, the score, the players and the arrows. */

import { showStats } from "#frame/display.js";
import { DIRECTION_NAMES } from "#mats/directions.js";
import { stalledMs } from "#shared/api.js";
import { find, findAll } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { announce } from "#shared/messages.js";
import { isOwnSeat, nameOf, showOwnMatch, stats } from "./board.js";

/** @import {Play} from "#shared/types.js" */
/** @import {BlinksView} from "./lamps.js" */
/** @typedef {keyof typeof CUE_LINES | "over"} Cue */

const HURRY_MS = 3000;
const CUE_LINES = {
  waiting: t("Waiting for a second player."),
  left: t("The other player left. Waiting for a new one."),
  offline: t("Waiting for the connection…"),
  getReady: t("Get ready…"),
  watch: t("Watch. Step after the blink."),
  go: t("Go!"),
  hurry: t("Hurry!"),
  onlooker: t("You are watching."),
  done: t("Waiting for the other player."),
};

/**
 * Returns what this browser's players should do now.
 *
 * @param {Play<BlinksView>} play @param {number} nowMs @returns {Cue}
 */
export function cueOf({ view, seats, room }, nowMs) {
  if (view.phase === "waiting" && view.attempt > 0) return "left";
  if (view.phase !== "playing") return view.phase;
  if (room && !seats.length) return "onlooker";
  if (nowMs < view.shows_at_ms) return "getReady";
  if (nowMs < view.opens_at_ms) return "watch";
  const limits = seats.flatMap((seat) => view.limits_at_ms[seat - 1] ?? []);
  if (!limits.length) return "done";
  if (Math.min(...limits) - nowMs >= HURRY_MS) return "go";
  // The limit may be long past, or void: a server that was down shows the round again.
  return stalledMs() ? "offline" : "hurry";
}

/**
 * Says how a finished match ended.
 *
 * @param {Play<BlinksView>} play @param {(string | null)[]} nicknames
 */
export function describeEnding(play, nicknames) {
  const { ending, winner } = play.view;
  if (ending === "idle") return t("Nobody came, so the match is over.");
  if (ending !== "lives") return t("The match was ended.");
  if (!winner) return t("A draw!");
  return isOwnSeat(play, winner)
    ? t("You win!")
    : t("{name} wins!", { name: nameOf(play, winner, nicknames) });
}

/** @param {Play<BlinksView>} play @param {Cue} cue @param {(string | null)[]} nicknames */
export const describeCue = (play, cue, nicknames) =>
  cue === "over" ? describeEnding(play, nicknames) : CUE_LINES[cue];

/**
 * @param {Play<BlinksView>} play @param {Cue} cue @param {number} nowMs
 * @param {(string | null)[]} nicknames
 */
export function showMatch(play, cue, nowMs, nicknames) {
  showStats(stats(play));
  showOwnMatch(find(".stage"), play, nowMs, nicknames);
  for (const arrows of findAll(".arrows")) {
    arrows.hidden = !play.seats.includes(Number(arrows.dataset.seat));
    arrows.classList.toggle("open", ["go", "hurry", "offline"].includes(cue));
  }
}

/** Removes what `showMatch` and `announceSequence` left of a match. */
export function clearMatch() {
  showStats({});
  find(".facade").dataset.won = "";
  announce("");
}

/** Has screen readers read the lives and the sequence. @param {Play<BlinksView>} play */
export function announceSequence({ view }) {
  const steps = view.sequence.map((way) => DIRECTION_NAMES[way]).join(", ");
  announce(
    t("Lives {left} to {right}. {steps}.", { left: view.lives[0], right: view.lives[1], steps }),
  );
}
