/** The page's copy of the Simon rules. Only practice knows the next round's new step. */

import { spendRepeat } from "#memory/rounds.js";
import { FREE_REPEATS, withNextStep, withoutUpcoming } from "#memory/upcoming.js";

/** @typedef {{sequence: number[], position: number, mistakes: number, upcoming?: string}} SimonView */
/** @typedef {SimonView & {players: number, player: number, out: number[], winner: number | null}} PartyView */
/** @import {Move, Play} from "#shared/types.js" */

export const WINNING_LENGTH = 20;
export const GAP_MS = 100;

/** Returns how long each tone of a round lasts. @param {number} length */
export const toneMs = (length) => (length <= 5 ? 420 : length <= 13 ? 320 : 240);

/** Returns a party's view, or null for any other play. @param {{mode: string, view: SimonView} | null} play */
export const partyOf = (play) =>
  play?.mode === "party" ? /** @type {PartyView} */ (play.view) : null;

/** Tells whether the next press adds a step to a party's series. @param {Play<SimonView>} play */
export const isAdding = ({ mode, status, view }) =>
  mode === "party" && status === "playing" && view.position === view.sequence.length;

/** @type {import("#shared/types.js").Predict<SimonView>} */
export function predict(play, move) {
  const { status, mode, view } = play;
  const { sequence, position } = view;
  const party = partyOf(play);
  if (party && status === "playing") return predictParty(party, move);
  if (status !== "playing" || position === sequence.length) return null;
  if (move.again) return { view: { ...view, position: 0 }, repeats_left: spendRepeat(play) };
  if (move.timeout && mode !== "classic") return null;
  if (move.press !== sequence.at(mode === "reverse" ? -1 - position : position)) {
    const afterMistake = { ...view, mistakes: view.mistakes + 1 };
    if (mode === "standard") return { view: { ...afterMistake, position: 0 } };
    return { view: withoutUpcoming(afterMistake), status: "lost" };
  }
  const after = { ...view, position: position + 1 };
  if (after.position < sequence.length) return { view: after };
  const score = sequence.length;
  if (score === WINNING_LENGTH && mode !== "classic") {
    return { view: withoutUpcoming(after), score, status: "won" };
  }
  if (!view.upcoming) return { view: after, score, status };
  return { view: withNextStep(view), score, repeats_left: FREE_REPEATS };
}

/** @param {PartyView} view @param {Move} move @returns {Partial<Play<PartyView>> | null} */
function predictParty(view, move) {
  const { sequence, position, player, players } = view;
  if (move.again) return { view: { ...view, position: 0 } };
  if (move.players) {
    return sequence.length ? null : { view: { ...view, players: Number(move.players) } };
  }
  if (position === sequence.length) {
    return { view: passOn({ ...view, sequence: [...sequence, Number(move.press)] }) };
  }
  if (move.press === sequence[position]) {
    const after = { ...view, position: position + 1 };
    return { view: after, ...(after.position === sequence.length && { score: sequence.length }) };
  }
  const after = passOn({ ...view, out: [...view.out, player], mistakes: view.mistakes + 1 });
  if (after.out.length < players - 1) return { view: after };
  return { view: { ...after, winner: after.player }, status: "won" };
}

/** Gives the turn to the next player who is still in. @param {PartyView} view */
function passOn(view) {
  let { player } = view;
  do player = (player % view.players) + 1;
  while (view.out.includes(player));
  return { ...view, player, position: 0 };
}
