import { t } from "#shared/i18n.js";
import { flipped } from "./predict.js";

/** @typedef {import("#shared/types.js").Solver<import("./predict.js").Street>} Solver */

export { predict } from "./predict.js";

/**
 * Tries all 512 sets of switches. Just one puts every lamp out, and the order does not matter.
 *
 * @type {Solver["hint"]}
 */
export function hint({ view }) {
  for (let set = 1; set < 512; set++) {
    const cells = [...view.lamps.keys()].filter((cell) => set & (1 << cell));
    if (!cells.reduce(flipped, view.lamps).includes(true)) return { flip: cells[0] };
  }
  return null;
}

/** @type {Solver["describeHint"]} */
export function describeHint({ flip }) {
  const number = Number(flip) + 1;
  const text = t("Hint: switch lamp {number}.", { number });
  return { text, target: `.street button:nth-child(${number})` };
}

export const findsShortest = () => true;
