/** Says in a player's words why a pipe of a net is forced. */

import { DIRECTIONS, describeCell, neighbour } from "#puzzles/grid.js";
import { t } from "#shared/i18n.js";

/** @import {ForcedPipe, Reason} from "./deduction.js" */

/** A sentence for each side, clockwise from the top. @type {Record<Reason, string[]>} */
const SENTENCES = {
  edge: Array(4).fill(t("It cannot point off the board.")),
  joins: [
    t("It must join the ticked pipe above."),
    t("It must join the ticked pipe on its right."),
    t("It must join the ticked pipe below."),
    t("It must join the ticked pipe on its left."),
  ],
  closed: [
    t("The ticked pipe above is closed to it."),
    t("The ticked pipe on its right is closed to it."),
    t("The ticked pipe below is closed to it."),
    t("The ticked pipe on its left is closed to it."),
  ],
  seals: [
    t("Pointing up would cut it off from the rest."),
    t("Pointing right would cut it off from the rest."),
    t("Pointing down would cut it off from the rest."),
    t("Pointing left would cut it off from the rest."),
  ],
  loop: [
    t("Pointing up would make a loop."),
    t("Pointing right would make a loop."),
    t("Pointing down would make a loop."),
    t("Pointing left would make a loop."),
  ],
};

/** For several ticked pipes that give the same reason. @type {Partial<Record<Reason, string>>} */
const FOR_ALL_TICKED = {
  joins: t("It must join each ticked pipe."),
  closed: t("The ticked pipes are closed to it."),
};

/**
 * Returns a hint's text, and the cells that it calls ticked.
 *
 * @param {ForcedPipe} forced @param {number} size
 */
export function explain({ cell, turns, facts }, size) {
  const place = describeCell(cell, size);
  const action = [
    t("Hint: turn {place} once.", { place }),
    t("Hint: turn {place} twice.", { place }),
    t("Hint: turn {place} three times.", { place }),
  ][turns - 1];
  const beside = facts.filter(({ reason }) => reason in FOR_ALL_TICKED);
  const areAlike = beside.length > 1 && beside.every(({ reason }) => reason === beside[0].reason);
  const reasons = new Set(
    facts.map(
      ({ side, reason }) => (areAlike && FOR_ALL_TICKED[reason]) || SENTENCES[reason][side],
    ),
  );
  const ticked = beside.flatMap(({ side }) => neighbour(cell, DIRECTIONS[side], size) ?? []);
  return { text: [action, ...reasons].join(" "), ticked };
}
