/** What a knockout's rounds, players and results are called. No DOM. */

/** @import {Match} from "./types.js" */

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

/** @param {Match[][]} bracket @param {number} index */
export const roundName = (bracket, index) =>
  LAST_ROUNDS[bracket.length - 1 - index] ?? `Last ${2 * bracket[index].length}`;

/** Returns a seat's nickname, or "" while it has no player. @param {Match} match @param {number} at */
export const nameAt = ({ players, names }, at) => (players[at] ? (names[at] ?? "Removed") : "");

/** @param {Match} match */
export const namesOf = (match) => [nameAt(match, 0), nameAt(match, 1)];

/** @param {Match} match */
export const pairingOf = (match) => `${nameAt(match, 0)} against ${nameAt(match, 1)}`;

/** @param {Match} match */
export const isLive = ({ open, came }) => open && came.every(Boolean);

/** Returns the few words beside a player's name. @param {Match} match @param {number} at */
export function markAt(match, at) {
  const { players, winner, ending } = match;
  if (!players[at] || ending === "bye") return "";
  if (players[at] === winner) return ending === "lot" ? "✓ by lot" : "✓";
  if (ending === "absent" || ending === "left") return ending;
  return isLive(match) && at === 0 ? "live" : "";
}

/**
 * Tells a member where they stand: a title, and a line under it.
 *
 * @param {Match[][]} bracket @param {number} id @param {boolean} isPaused
 * @returns {[string, string]}
 */
export function describeOwnPlace(bracket, id, isPaused) {
  const match = bracket.flat().findLast(({ players }) => players.includes(id));
  if (!match) return ["The knockout is under way", "It was drawn before you came. You can watch."];
  const at = match.players.indexOf(id);
  const other = nameAt(match, 1 - at);
  if (match.winner === id) return ["You win the knockout!", ""];
  if (match.ending) return ["You are out", describeLoss(match, other)];
  if (isPaused) return ["Paused", "No new match starts until the host goes on."];
  if (!match.open) {
    const hadBye = bracket.flat().findLast(({ winner }) => winner === id)?.ending === "bye";
    return [
      hadBye ? "You have a bye" : "You are through",
      "Stay here: your next match starts by itself.",
    ];
  }
  if (!match.came[at]) return [`You play ${other}`, "Taking your seat…"];
  return [`Waiting for ${other}`, "You win if they are not here when this time is up."];
}

/** @param {Match} match @param {string} other */
function describeLoss({ ending }, other) {
  if (ending === "absent") return "You did not come to your match in time.";
  if (ending === "left") return "You left your match.";
  if (ending === "awarded") return `The host gave your match to ${other}.`;
  if (ending === "lot") return `After so many draws, the lot fell to ${other}.`;
  return `${other} won your match.`;
}
