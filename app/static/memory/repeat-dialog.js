/** The question that comes before a round's last free repeat, and before any further one. */

import { find } from "../shared/dom.js";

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

  part("title").textContent = repeats_left ? "Last free repeat" : "No free repeat left";
  part("detail").textContent = repeats_left
    ? "You can have this round once more. After that, another repeat makes the game practice, with no rank."
    : "If you have this round again, the game goes on as practice, with no rank.";
  part("show").textContent = repeats_left ? "Repeat the round" : "Repeat, as practice";
  part("show").onclick = closeAnd(onShow);
  part("answer").textContent = `Answer from memory${position ? `, from step ${position + 1}` : ""}`;
  part("answer").onclick = closeAnd(onAnswer);
  part("answer").hidden = !onAnswer;
  dialog.showModal();
  return closeAnd();
}
