/** Leads a play into practice, and asks first where that costs a rank. */

import { createPlay, send } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { formatScore, t } from "../shared/i18n.js";
import { forgetOfflineCopy } from "../shared/offline.js";
import { pageData } from "../shared/page.js";

/** @import {Play} from "../shared/types.js" */

/** Tells whether a play still counts, on a board or against a rival. @param {Play} play */
export const isAtStake = ({ status, ranked, rival }) =>
  status === "playing" && (ranked || Boolean(rival));

/** Says what going on as practice costs. @param {Play} play */
function describeCost({ score, rival }) {
  const earned = formatScore(score, pageData().unit);
  const name = rival?.username ?? t("your rival");
  if (rival && score)
    return t("Your try against {name} ends here, at {score}.", { name, score: earned });
  if (rival) return t("Your try against {name} ends here.", { name });
  if (score)
    return t("Your ranked game ends here, and its score of {score} counts.", { score: earned });
  return t("This game then gets no rank.");
}

/**
 * Asks whether to go on as practice. If so, the dialog stays open until `task` is done, so that no
 * move is made meanwhile.
 *
 * @param {Play} play @param {{reason: string, accept: string}} words
 * @param {() => Promise<void>} task
 * @returns {Promise<boolean>} Whether the task was done.
 */
export function confirmPractice(play, { reason, accept }, task) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#to-practice"));
  const [yes, no] = [find("[data-part=accept]", dialog), find("[data-part=decline]", dialog)];
  find("#to-practice-detail").textContent = `${reason} ${describeCost(play)}`;
  yes.textContent = accept;
  no.hidden = false;
  no.onclick = () => dialog.close();
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => dialog.open || resolve(false);
    yes.onclick = () => {
      yes.onclick = dialog.onclose = null;
      yes.textContent = t("One moment…");
      no.hidden = true;
      task()
        .finally(() => dialog.close())
        .then(() => resolve(true), reject);
    };
  });
}

/**
 * Returns practice from a turn of a play. If that play is at stake, it ends.
 *
 * @param {Play} source @param {number} turn
 */
export async function forkAt(source, turn) {
  // The server ends a ranked source by itself. A try at a rival's score must not go on either.
  if (source.rival && isAtStake(source)) await send("POST", `/plays/${source.id}/leave`);
  const fork = await createPlay({ game: source.game, fork: { play: source.id, turn } });
  if (isAtStake(source)) forgetOfflineCopy(source.id);
  return fork;
}
