/** The question that comes before a round's last free repeat, and before any further one. */

import { find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";

/** @type {import("./rounds.js").RoundOptions<any>["confirmRepeat"]} */
export function confirmRepeat({ repeats_left, view: { position } }, { onShow, onAnswer }) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#repeat"));
  /** @param {string} name */
  const part = (name) => find(`[data-part=${name}]`, dialog);
  /** @param {() => void} [action] */
  const closeAnd = (action) => () => {
    dialog.close();
    action?.();
  };

  part("title").textContent = repeats_left ? t("Last free repeat") : t("No free repeat left");
  part("detail").textContent = repeats_left
    ? t(
        "This round can be repeated once more. Any repeat after that turns the game into practice, with no rank.",
      )
    : t("Another repeat of this round turns the game into practice, with no rank.");
  part("show").textContent = repeats_left ? t("Repeat the round") : t("Repeat, as practice");
  part("show").onclick = closeAnd(onShow);
  part("answer").textContent = position
    ? t("Answer from memory, from step {number}", { number: position + 1 })
    : t("Answer from memory");
  part("answer").onclick = closeAnd(onAnswer);
  part("answer").hidden = !onAnswer;
  part("show").classList.toggle("primary", Boolean(repeats_left));
  part("answer").classList.toggle("primary", !repeats_left);
  dialog.showModal();
  return closeAnd();
}
