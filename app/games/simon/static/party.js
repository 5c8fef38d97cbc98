/** What `party` adds to the page: the question of how many play, and the list of players. */

import { createElement, find, findAll } from "#shared/dom.js";
import { t } from "#shared/i18n.js";

/** @import {Play} from "#shared/types.js" */
/** @import {PartyView, SimonView} from "./predict.js" */

const dialog = () => /** @type {HTMLDialogElement} */ (find("#party-size"));

/**
 * Asks how many play if the party has just been dealt, and else withdraws the question.
 *
 * @param {Play<SimonView> | null} play @param {(players: number) => void} onAnswer
 */
export function askForPartySize(play, onAnswer) {
  if (play?.mode !== "party" || play.status !== "playing" || play.turn) return dialog().close();
  const choices = findAll(".sizes button", dialog());
  for (const choice of choices) {
    choice.onclick = () => {
      // The same people are likely to play the next one.
      for (const other of choices) other.autofocus = other === choice;
      onAnswer(Number(choice.textContent));
    };
  }
  if (!dialog().open) dialog().showModal();
}

/** Shows whose turn it is and who is out. @param {PartyView | null} party */
export function showPlayers(party) {
  const list = find("#players");
  list.hidden = !party;
  if (!party) return;
  const numbers = Array.from({ length: party.players }, (_, index) => index + 1);
  list.replaceChildren(...numbers.map((player) => createPlayer(party, player)));
}

/** @param {PartyView} party @param {number} player */
function createPlayer(party, player) {
  const [state, mark, name] = describePlayer(party, player);
  return createElement(
    "li",
    { "data-state": state },
    createElement("span", { "aria-hidden": "true" }, `${mark}${player}`),
    createElement("span", { class: "unseen" }, name),
  );
}

/** Returns a player's state, its sign and its words. @param {PartyView} party @param {number} player */
function describePlayer(party, player) {
  if (party.out.includes(player))
    return ["out", "", t("Player {number} is out.", { number: player })];
  if (player === party.winner) return ["won", "★", t("Player {number} wins!", { number: player })];
  if (player === party.player)
    return ["turn", "▸", t("It is player {number}’s turn.", { number: player })];
  return ["in", "", t("Player {number} is still in.", { number: player })];
}
