/** How a ranked game of Simon goes on as practice when its next round does not come. */

import { withNextStep } from "#memory/upcoming.js";

/** @import {Play} from "#shared/types.js" */
/** @import {SimonView} from "./predict.js" */

/** @param {Play<SimonView>} play */
export const isWaiting = ({ view }) => view.position === view.sequence.length;

/**
 * Returns the next round, with the spare deal's later steps.
 *
 * @param {Play<SimonView>} play @param {SimonView} spare
 */
export const continuedView = ({ view }, { upcoming = "" }) =>
  withNextStep({ ...view, upcoming: upcoming.slice(view.sequence.length - 1) });
