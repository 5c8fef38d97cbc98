/** Draws a match: the lamps, and how each player stands. */

import { find, findAll, setText } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { createLampDisplay } from "./lamp-display.js";

/** @import {Play} from "#shared/types.js" */
/** @import {BlinksView} from "./lamps.js" */

const TRY_LABELS = {
  going: "",
  right: t("Right!"),
  wrong: t("Wrong step"),
  late: t("Too slow"),
  out: t("Out"),
};

/** @param {Play<BlinksView>} play */
export const stats = ({ view }) => ({
  [t("Steps")]: view.sequence.length,
  [t("Lives")]: view.lives.join(" : "),
});

/**
 * Tells whether a seat is the only one of this browser.
 *
 * @param {Play<BlinksView>} play @param {number} seat
 */
export const isOwnSeat = ({ seats }, seat) => seats.length === 1 && seats[0] === seat;

/**
 * Returns what the page calls a seat's player.
 *
 * @param {Play<BlinksView>} play @param {number} seat @param {(string | null)[]} nicknames
 */
export function nameOf(play, seat, nicknames) {
  if (play.view.occupants[seat - 1] === "house") return t("The house");
  const nickname = play.view.occupants[seat - 1] === "person" ? nicknames[seat - 1] : null;
  return nickname ?? (isOwnSeat(play, seat) ? t("You") : t("Player {number}", { number: seat }));
}

/**
 * Shows the players of one of this browser's matches.
 *
 * @param {HTMLElement} root @param {Play<BlinksView>} play @param {number} nowMs
 * @param {(string | null)[]} [nicknames]
 */
export function showOwnMatch(root, play, nowMs, nicknames = []) {
  const names = [1, 2].map((seat) => nameOf(play, seat, nicknames));
  const ownSeat = play.seats.length === 1 ? play.seats[0] : 0;
  showPlayers(root, { ...play.view, length: play.view.sequence.length }, names, nowMs, ownSeat);
}

/**
 * Shows each player's name and progress.
 *
 * @param {HTMLElement} root @param {import("./lamps.js").WallView} view @param {string[]} names
 * @param {number} nowMs
 */
export function showPlayers(root, view, names, nowMs, ownSeat = 0) {
  find(".facade", root).dataset.won = String(view.winner ?? "");
  const tries = nowMs < view.shows_at_ms ? view.last_tries : view.tries;
  for (const [index, plate] of findAll(".plate", root).entries()) {
    const state = tries?.[index] ?? "going";
    const isWinner = view.phase === "over" && view.winner === index + 1;
    let note = TRY_LABELS[state];
    if (view.phase === "over") note = isWinner ? t("Winner") : "";
    else if (view.occupants[index] === "free") note = t("Free seat");
    else if (view.phase === "waiting") note = t("Ready");
    else if (state === "going" && nowMs >= view.opens_at_ms) {
      note = t("{done} of {total}", { done: view.positions[index], total: view.length });
    }
    setText(find("b", plate), names[index]);
    plate.classList.toggle("own", index + 1 === ownSeat);
    setText(find("span", plate), note);
    plate.dataset.try = view.phase === "playing" ? state : isWinner ? "right" : "";
  }
}

/** @param {HTMLElement} root @returns {import("#shared/types.js").Board<BlinksView>} */
export function createBoard(root) {
  const lamps = createLampDisplay(root);
  let speed = 1;
  /** @type {string[]} */
  let names = [];
  return {
    stats,
    setNames(chosen) {
      names = chosen;
    },
    setSpeed(chosen) {
      speed = chosen;
    },
    show(play, move) {
      const { frames, now_ms } = play.view;
      const since = performance.now();
      const clock = () => now_ms + (performance.now() - since) * speed;
      lamps.play(move ? frames : frames.slice(0, 1), clock, Boolean(move));
      showOwnMatch(root, play, now_ms, names);
    },
  };
}
