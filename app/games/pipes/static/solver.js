/** The coach's hints for Pipelines. In every mode, following them takes the fewest turns. */

import { describeCell } from "#puzzles/grid.js";
import { t } from "#shared/i18n.js";
import { nextForcedPipe } from "./deduction.js";
import { explain } from "./explain.js";
import { solveRoute } from "./route.js";

/** @import {Solver} from "#shared/types.js" */
/** @import {PipesView} from "./predict.js" */

export { predict } from "./predict.js";

/** Returns the best next move, or null if the board is solved. @param {{view: PipesView}} play */
export function hint({ view }) {
  const { end } = view;
  const rotate = end === undefined ? nextForcedPipe(view)?.cell : solveRoute({ ...view, end })[0];
  return rotate === undefined ? null : { rotate };
}

export const findsShortest = () => true;

/** @type {Solver<PipesView>["describeHint"]} */
export function describeHint({ rotate }, view) {
  const cell = Number(rotate);
  const forced = view.end === undefined && nextForcedPipe(view);
  if (forced) return { cell, way: "turn", ...explain(forced, view.size) };
  return {
    cell,
    way: "turn",
    text: t("Hint: turn the pipe in {place}.", { place: describeCell(cell, view.size) }),
  };
}
