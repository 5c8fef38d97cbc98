/** What Simon's page says: its status line, and its result card. */

import { WAITING } from "#memory/rounds.js";
import { t, tn } from "#shared/i18n.js";
import { partyOf } from "./predict.js";

/** @import {Summary} from "#frame/result.js" */
/** @import {Phase, Reason} from "#memory/rounds.js" */
/** @import {Move, Play} from "#shared/types.js" */
/** @import {PartyView, SimonView} from "./predict.js" */

/** The status line, by phase and reason or mode, or else by phase. @type {Record<string, string>} */
const STATUS = {
  "ready challenge": t("Press Play to begin."),
  "ready jumped": t("It went on elsewhere. Press Play to go on."),
  "ready unfinished": t("Your game is waiting. Press Play to go on."),
  "ready warned": t("Press Play to go on."),
  "ready reconnected": t("The next round is here. Press Play to go on."),
  "between stalled": WAITING,
  between: "",
  "paused interrupted": t("Paused. Press Play to go on."),
  "showing mistake": t("Wrong pad. Here it is again."),
  "showing reverse": t("Watch, then answer backwards."),
  showing: t("Watch and listen."),
  "listening reverse": t("Your turn: backwards, from the last step."),
  listening: t("Your turn."),
  "between completed": t("Right!"),
  idle: "",
  "ended opened": t("Press Play or Strict for a new game."),
  "ended completed": t("Twenty steps. You win!"),
};

/** @type {Record<string, string>} */
const MODE_LINES = {
  standard: t("A standard game."),
  strict: t("A strict game."),
  classic: t("A classic game."),
  reverse: t("A reverse game."),
  party: t("A party game."),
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
    const { score } = play;
    return move.timeout
      ? t("Too slow. You scored {score}.", { score })
      : t("Wrong pad. You scored {score}.", { score });
  }
  return STATUS[`${phase} ${reason}`] ?? STATUS[`${phase} ${play?.mode}`] ?? STATUS[phase];
}

/** @param {PartyView} party @param {Phase} phase @param {Reason} reason */
function partyLine({ sequence, position, player, out, winner }, phase, reason) {
  const loser = out.at(-1) ?? 0;
  if (winner) return t("Player {loser} is out. Player {winner} wins!", { loser, winner });
  if (reason === "mistake")
    return t("Player {loser} is out. Player {number}, press Play.", { loser, number: player });
  if (reason === "completed")
    return t("Pass it on. Player {number}, press Play.", { number: player });
  if (phase === "showing") return t("Player {number}, watch and listen.", { number: player });
  if (phase !== "listening") return t("Player {number}, press Play to go on.", { number: player });
  if (!sequence.length)
    return t("Player {number}, press any pad for the first step.", { number: player });
  if (position < sequence.length)
    return t("Player {number}, repeat the series.", { number: player });
  return t("Right! Player {number}, add a step of your own.", { number: player });
}

/** Sums up a game that has ended, or one that was stopped. @param {Play<SimonView>} play @returns {Summary} */
export function summary(play) {
  const { status, mode, view } = play;
  const party = partyOf(play);
  if (status === "playing") {
    return { title: t("Game stopped"), detail: t("This game is kept under Load Game.") };
  }
  if (party?.winner) {
    const detail = tn(
      "The last one left of {count} player.",
      "The last one left of {count} players.",
      party.players,
    );
    return { title: t("Player {number} wins!", { number: party.winner }), detail };
  }
  if (party) {
    const detail = tn(
      "{number} of {count} player was still in.",
      "{number} of {count} players were still in.",
      party.players,
      { number: party.players - party.out.length },
    );
    return { title: t("Party over"), detail };
  }
  if (status !== "won") return { title: t("Game over"), detail: MODE_LINES[mode] };
  // The leaderboard counts the mistakes up to the last completed round, which a win ends with.
  const mistakes = tn("You made {count} mistake.", "You made {count} mistakes.", view.mistakes);
  return { title: t("You win!"), detail: `${MODE_LINES[mode]} ${mistakes}` };
}
