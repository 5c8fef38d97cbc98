/** Shows a wall's evening, on its screen and on its phones: the queue, the best and any break. */

import { isMuted, runningContext } from "../shared/audio.js";
import { createElement, find, setText } from "../shared/dom.js";
import { formatScore, t, tn } from "../shared/i18n.js";
import { isKeptAwake } from "../shared/wake-lock.js";

/** @import {Evening, WallPlay} from "./wall-stream.js" */

/** Says why nobody can play, or returns "" while the wall is open. @param {Evening} evening */
export function describeBreak({ state, opens_at }) {
  if (state === "closed")
    return t("Closed for now. The wall opens at {time}.", { time: opens_at ?? "" });
  return state === "open" ? "" : t("The wall is taking a break. The queue keeps its order.");
}

/** Says how a winning streak stands, or returns "" if there is none. @param {WallPlay} match */
export const describeStreak = ({ streak }) =>
  streak > 1 ? tn("{count} win in a row", "{count} wins in a row", streak) : "";

/** Says what is on the wall, and whose turn it is. @param {WallPlay} play @param {number} nowMs */
export function describeTurn({ names, title, turn_ends_ms }, nowMs) {
  const name = names.length === 1 && names[0];
  const line = name
    ? t("{name} is playing {game}.", { name, game: title })
    : t("{game} is on the wall.", { game: title });
  if (!turn_ends_ms) return line;
  // A status line is read aloud whenever it changes, so it does not count seconds.
  const minutes = Math.ceil((turn_ends_ms - nowMs) / 60_000);
  return `${line} ${tn("Their turn ends within a minute.", "Their turn ends within {count} minutes.", Math.max(1, minutes))}`;
}

/** Says what it takes not to miss the call. */
export function adviseWaiting() {
  if (!isMuted() && !runningContext()) return t("Tap anywhere, so that you hear your call.");
  if (isKeptAwake()) return t("Your screen stays on until you are called.");
  return t("If your phone locks, you keep your place. Wake it when your turn is near.");
}

/** Lists tonight's best. @param {Evening} evening @param {string | null} [ownName] */
export function showBest({ best, best_game, games }, ownName) {
  const rows = best.map(({ name, score }) =>
    createElement(
      "li",
      name && name === ownName ? { class: "own" } : {},
      createElement(
        "bdi",
        {},
        name ?? (best_game?.is_solo ? t("On the gamepad") : t("On the mats")),
      ),
      createElement("span", {}, formatScore(score, best_game?.unit ?? "")),
    ),
  );
  find("#best ol").replaceChildren(...rows);
  setText(find("#best h2 span"), games.length > 1 ? (best_game?.title ?? "") : "");
  find("#best p").hidden = best.length > 0;
}

/** Lists the head of the queue. @param {Evening} evening */
export function showQueue({ next, queue_length }) {
  const rows = next.map(({ name, is_away, is_called }) =>
    createElement(
      "li",
      { class: is_called ? "called" : is_away ? "away" : "" },
      createElement("bdi", {}, name ?? t("A guest")),
      createElement(
        "span",
        {},
        is_called ? t("Wake your phone!") : is_away ? t("Phone asleep") : "",
      ),
    ),
  );
  find("#next ol").replaceChildren(...rows);
  find("#next p").hidden = queue_length > 0;
  setText(
    find("#next h2 span"),
    queue_length ? t("{number} in the queue", { number: queue_length }) : "",
  );
}
