/** What Simon's page says: its status line, and its result card. */

import { WAITING } from "#memory/rounds.js";
import { formatCount } from "#shared/dom.js";
import { partyOf } from "./predict.js";

/** @import {Summary} from "#frame/result.js" */
/** @import {Phase, Reason} from "#memory/rounds.js" */
/** @import {Move, Play} from "#shared/types.js" */
/** @import {PartyView, SimonView} from "./predict.js" */

/** The status line, by phase and reason or mode, or else by phase. @type {Record<string, string>} */
const STATUS = {
  "ready challenge": "Press Play to begin.",
  "ready jumped": "It went on elsewhere. Press Play to go on.",
  "ready unfinished": "Your game is waiting. Press Play to go on.",
  "ready warned": "Press Play to go on.",
  "ready reconnected": "The next round is here. Press Play to go on.",
  "between stalled": WAITING,
  between: "",
  "paused interrupted": "Paused. Press Play to go on.",
  "showing mistake": "Wrong pad. Here it is again.",
  "showing reverse": "Watch, then answer backwards.",
  showing: "Watch and listen.",
  "listening reverse": "Your turn: backwards, from the last step.",
  listening: "Your turn.",
  "between completed": "Right!",
  idle: "",
  "ended opened": "Press Play or Strict for a new game.",
  "ended completed": "Twenty steps. You win!",
};

/**
 * Returns the status line for a new phase, or undefined if the last one stays.
 *
 * @param {Play<SimonView> | null} play @param {Phase} phase @param {Reason} reason
 * @param {Move} [move]
 */
export function statusLine(play, phase, reason, move) {
  const party = partyOf(play);
  if (party && phase !== "idle" && play?.status !== "over") return partyLine(party, phase, reason);
  if (play?.status === "lost" && move) {
    return `${move.timeout ? "Too slow." : "Wrong pad."} You scored ${play.score}.`;
  }
  return STATUS[`${phase} ${reason}`] ?? STATUS[`${phase} ${play?.mode}`] ?? STATUS[phase];
}

/** @param {PartyView} party @param {Phase} phase @param {Reason} reason */
function partyLine({ sequence, position, player, out, winner }, phase, reason) {
  if (winner) return `Player ${out.at(-1)} is out. Player ${winner} wins!`;
  if (reason === "mistake") return `Player ${out.at(-1)} is out. Player ${player}, press Play.`;
  if (reason === "completed") return `Pass it on. Player ${player}, press Play.`;
  if (phase === "showing") return `Player ${player}, watch and listen.`;
  if (phase !== "listening") return `Player ${player}, press Play to go on.`;
  if (!sequence.length) return `Player ${player}, press any pad for the first step.`;
  if (position < sequence.length) return `Player ${player}, repeat the series.`;
  return `Right! Player ${player}, add a step of your own.`;
}

/** Sums up a game that has ended, or one that was stopped. @param {Play<SimonView>} play @returns {Summary} */
export function summary(play) {
  const { status, mode, view } = play;
  const party = partyOf(play);
  if (status === "playing") {
    return { title: "Game stopped", detail: `This ${mode} game is kept under Load Game.` };
  }
  if (party?.winner) {
    const detail = `The last one left of ${party.players} players.`;
    return { title: `Player ${party.winner} wins!`, detail };
  }
  if (party) {
    const detail = `${party.players - party.out.length} of ${party.players} players were still in.`;
    return { title: "Party over", detail };
  }
  if (status !== "won") return { title: "Game over", detail: `A ${mode} game.` };
  // The leaderboard counts the mistakes up to the last completed round, which a win ends with.
  const detail = `A ${mode} game, with ${formatCount(view.mistakes, "mistakes")}.`;
  return { title: "You win!", detail };
}
