/** What a memory game adds to its board's lights: a newcomer's first moves, and vibration. */

import { endFirstMove, showFirstMove } from "../frame/first-move.js";
import { vibrate } from "../shared/haptics.js";

/** @import {Phase, Reason, RoundView} from "./rounds.js" */

/**
 * Points a newcomer to the button that starts, and then to the first round's one pad. Later rounds
 * are left to memory.
 *
 * @param {Phase} phase @param {RoundView | undefined} view
 * @param {HTMLElement} startButton @param {HTMLElement[]} pads
 */
export function pointToFirstMove(phase, view, startButton, pads) {
  if (view && view.sequence.length > 1) endFirstMove();
  else if (phase === "idle" || phase === "ready") showFirstMove(startButton);
  else showFirstMove(phase === "listening" && view ? pads[view.sequence[0]] : null);
}

/** Vibrates for the move that led to a phase. @param {Phase} phase @param {Reason} reason */
export function vibrateFor(phase, reason) {
  if (reason === "mistake") vibrate("mistake");
  else if (phase === "between" && reason === "completed") vibrate("bump");
  else if (reason === "pressed") vibrate("tap");
}
