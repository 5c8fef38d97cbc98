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
    ? "This round can be repeated once more. Any repeat after that turns the game into practice, with no rank."
    : "Another repeat of this round turns the game into practice, with no rank.";
  part("show").textContent = repeats_left ? "Repeat the round" : "Repeat, as practice";
  part("show").onclick = closeAnd(onShow);
  part("answer").textContent = `Answer from memory${position ? `, from step ${position + 1}` : ""}`;
  part("answer").onclick = closeAnd(onAnswer);
  part("answer").hidden = !onAnswer;
  part("show").classList.toggle("primary", Boolean(repeats_left));
  part("answer").classList.toggle("primary", !repeats_left);
  dialog.showModal();
  return closeAnd();
}
