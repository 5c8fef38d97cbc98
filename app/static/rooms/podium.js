/** The three best of a room. */

import { createElement, formatNumber } from "../shared/dom.js";

/** Fills a list, unless it shows these already. @param {HTMLElement} list @param {import("./types.js").Standing[]} best */
export function showPodium(list, best) {
  const shown = JSON.stringify(best);
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  list.replaceChildren(
    ...best.map(({ rank, nickname, score, tie_break }) =>
      createElement(
        "li",
        {},
        createElement("span", { class: "place" }, String(rank)),
        createElement("bdi", {}, nickname),
        createElement("b", {}, formatNumber(score)),
        createElement("small", {}, tie_break ?? ""),
      ),
    ),
  );
}
