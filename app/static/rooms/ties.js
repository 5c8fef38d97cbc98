/** Says what set a member apart from others of equal score, in this page's language. */

import { formatScore, t, tn } from "../shared/i18n.js";

/** @type {Record<string, (count: number) => string>} */
const UNITS = {
  moves: (count) => tn("{count} move", "{count} moves", count),
  "moves (with undos)": (count) =>
    tn("{count} move (with undos)", "{count} moves (with undos)", count),
  mistakes: (count) => tn("{count} mistake", "{count} mistakes", count),
  "lives lost": (count) => tn("{count} life lost", "{count} lives lost", count),
  "missed notes": (count) => tn("{count} missed note", "{count} missed notes", count),
};

/** @param {{tie_facts?: [unit: string, amount: number | string][]}} member */
export const describeTie = ({ tie_facts = [] }) => tie_facts.map(describeFact).join(", ");

/** @param {[string, number | string]} fact A time comes written already. */
function describeFact([unit, amount]) {
  if (typeof amount === "string")
    return unit === "after" ? t("after {time}", { time: amount }) : amount;
  return UNITS[unit]?.(amount) ?? formatScore(amount, unit);
}
