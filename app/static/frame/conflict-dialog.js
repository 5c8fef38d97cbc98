/** The dialog that shows both boards of a game that went two ways, and lets the player choose. */

import { createPlay, get } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";
import { t, tn } from "../shared/i18n.js";
import { forgetKept, keepMoves, newKeptKey, readKept } from "../shared/kept-moves.js";
import { toastError } from "../shared/messages.js";
import { pageData } from "../shared/page.js";
import { setBusy } from "./display.js";
import { createPreview } from "./preview.js";
import { framesOf } from "./replay-frames.js";

/** @import {KeptMoves} from "../shared/kept-moves.js" */
/** @import {Play} from "../shared/types.js" */

// The dialog can open under a finger that is still playing.
const LOCKED_MS = 600;

const dialog = () => /** @type {HTMLDialogElement} */ (find("#conflict"));

/** @param {string} name @param {ParentNode} [root] */
const part = (name, root = dialog()) => find(`[data-part=${name}]`, root);

/**
 * Shows the dialog. Closing it puts the choice off: the moves stay kept.
 *
 * @param {KeptMoves} kept @param {Play} other The server's play.
 * @returns {Promise<Play>} The play to go on with.
 */
export async function showConflictDialog(kept, other) {
  const mine = { ...other, ...(kept.shown ?? (await findCommonBoard(kept))) };
  mine.view = { ...other.view, ...mine.view };
  const unseen = kept.turn + kept.moves.length - mine.turn;
  await Promise.all([
    showBoard(
      part("mine"),
      mine,
      unseen > 0 ? tn("and {count} move more", "and {count} moves more", unseen) : "",
    ),
    showBoard(part("other"), other, ""),
  ]);
  part("mine-effect").textContent = describeFork(other);
  part("other-effect").textContent = describeKeeping(kept, other);
  setLocked(true);
  setTimeout(() => setLocked(false), LOCKED_MS);
  setBusy(false);
  dialog().showModal();
  return waitForChoice(kept, other);
}

/** @param {KeptMoves} kept @param {Play} other @returns {Promise<Play>} */
function waitForChoice(kept, other) {
  let chosen = Promise.resolve(other);
  part("keep", part("other")).onclick = () => {
    forgetKept(kept);
    dialog().close();
  };
  part("keep", part("mine")).onclick = async () => {
    setLocked(true);
    chosen = fork(kept, other).catch((error) => {
      toastError(error);
      return other;
    });
    if ((await chosen) !== other) dialog().close();
    setLocked(false);
  };
  const closeIfChosenInAnotherTab = () =>
    !kept.moves.length || readKept(kept.key) || dialog().close();
  addEventListener("storage", closeIfChosenInAnotherTab);
  return new Promise((resolve) => {
    dialog().onclose = () => {
      removeEventListener("storage", closeIfChosenInAnotherTab);
      for (const picture of findAll(".preview", dialog())) picture.remove();
      resolve(chosen);
    };
  });
}

/**
 * Forks the play where the kept moves begin, and keeps them for the fork instead.
 *
 * @param {KeptMoves} kept @param {Play} other
 */
async function fork(kept, other) {
  const fields = { game: other.game, fork: { play: kept.playId, turn: kept.turn } };
  // If this page closes too soon, the next asks again, and gets the same fork.
  const play = await createPlay(fields, `${kept.key}:${kept.at}`);
  keepMoves(newKeptKey(play.id), kept);
  forgetKept(kept);
  return play;
}

/** Fetches the board before the kept moves, for those kept without one. @param {KeptMoves} kept */
async function findCommonBoard({ playId, turn }) {
  const frames = framesOf(await get(`/plays/${playId}/replay`));
  const { score, status, view } = frames.filter(({ move }) => !move?.event)[turn].play;
  return { turn, score, status, view };
}

/** @param {HTMLElement} side @param {Play} play @param {string} note */
async function showBoard(side, play, note) {
  const { picture, figures } = await createPreview(play);
  const ending = { playing: "", won: t("Won"), lost: t("Lost"), over: t("Ended") }[play.status];
  part("picture", side).replaceChildren(picture);
  part("figures", side).textContent = [ending, figures, note].filter(Boolean).join(" · ");
}

/** Says what going on from this browser's board does. @param {Play} other */
function describeFork({ status, ranked, score, daily }) {
  const start = t("Goes on as practice, with no rank.");
  if (status !== "playing") return `${start} ${t("The other game stays as it ended.")}`;
  if (!ranked && pageData().pageMode) return start;
  if (!ranked) return `${start} ${t("The other game stays under Load Game.")}`;
  const endings = daily
    ? [
        t("Your daily challenge ends with no score."),
        t("Your daily challenge ends with its score of {score}.", { score }),
      ]
    : [
        t("The other game ends with no score."),
        t("The other game ends with its score of {score}.", { score }),
      ];
  return `${start} ${endings[score ? 1 : 0]}`;
}

/** Says what keeping the server's board does. @param {KeptMoves} kept @param {Play} other */
function describeKeeping({ moves }, { status, ranked }) {
  const start = ranked ? t("Goes on for a rank.") : t("Goes on.");
  const cost = moves.length
    ? tn(
        "You give up the {count} move made here.",
        "You give up the {count} moves made here.",
        moves.length,
      )
    : t("An undo was made there.");
  return status === "playing" ? `${start} ${cost}` : cost;
}

/** @param {boolean} isLocked */
function setLocked(isLocked) {
  for (const button of findAll("[data-part=keep]", dialog())) {
    button.toggleAttribute("disabled", isLocked);
  }
}
