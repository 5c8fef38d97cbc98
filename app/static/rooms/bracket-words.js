/** What a knockout's rounds, players and results are called. No DOM. */

import { t, tc } from "../shared/i18n.js";

/** @import {Match} from "./types.js" */

const LAST_ROUNDS = [t("Final"), t("Semi-finals"), t("Quarter-finals")];

/** @param {Match[][]} bracket @param {number} index */
export const roundName = (bracket, index) =>
  LAST_ROUNDS[bracket.length - 1 - index] ??
  t("Last {number}", { number: 2 * bracket[index].length });

/** Returns a seat's nickname, or "" while it has no player. @param {Match} match @param {number} at */
export const nameAt = ({ players, names }, at) => (players[at] ? (names[at] ?? t("Removed")) : "");

/** @param {Match} match */
export const namesOf = (match) => [nameAt(match, 0), nameAt(match, 1)];

/** @param {Match} match */
export const pairingOf = (match) =>
  t("{first} against {second}", { first: nameAt(match, 0), second: nameAt(match, 1) });

/** @param {Match} match */
export const isLive = ({ open, came }) => open && came.every(Boolean);

/** Returns the few words beside a player's name. @param {Match} match @param {number} at */
export function markAt(match, at) {
  const { players, winner, ending } = match;
  if (!players[at] || ending === "bye") return "";
  if (players[at] === winner) return ending === "lot" ? `✓ ${t("by lot")}` : "✓";
  if (ending === "absent") return t("absent");
  if (ending === "left") return tc("has left a match", "left");
  return isLive(match) && at === 0 ? t("live") : "";
}

/**
 * Tells a member where they stand: a title, and a line under it.
 *
 * @param {Match[][]} bracket @param {number} id @param {boolean} isPaused
 * @returns {[string, string]}
 */
export function describeOwnPlace(bracket, id, isPaused) {
  const match = bracket.flat().findLast(({ players }) => players.includes(id));
  if (!match)
    return [t("The knockout is under way"), t("It was drawn before you came. You can watch.")];
  const at = match.players.indexOf(id);
  const other = nameAt(match, 1 - at);
  if (match.winner === id) return [t("You win the knockout!"), ""];
  if (match.ending) return [t("You are out"), describeLoss(match, other)];
  if (isPaused) return [t("Paused"), t("No new match starts until the host goes on.")];
  if (!match.open) {
    const hadBye = bracket.flat().findLast(({ winner }) => winner === id)?.ending === "bye";
    return [
      hadBye ? t("You have a bye") : t("You are through"),
      t("Stay here: your next match starts by itself."),
    ];
  }
  if (!match.came[at]) return [t("You play {other}", { other }), t("Taking your seat…")];
  return [
    t("Waiting for {other}", { other }),
    t("You win if they are not here when this time is up."),
  ];
}

/** @param {Match} match @param {string} other */
function describeLoss({ ending }, other) {
  if (ending === "absent") return t("You did not come to your match in time.");
  if (ending === "left") return t("You left your match.");
  if (ending === "awarded") return t("The host gave your match to {other}.", { other });
  if (ending === "lot") return t("After so many draws, the lot fell to {other}.", { other });
  return t("{other} won your match.", { other });
}
