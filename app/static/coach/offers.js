/** Where the coach is offered. */

/** @import {Play} from "../shared/types.js" */

/** Tells whether nobody can still be ranked on a solo play's deal. @param {Play} play */
export const isCoached = ({ deal_is_live, room, turns }) =>
  !deal_is_live && !room && turns.length === 1;

/** Tells whether the solver finds the fewest moves. @param {Pick<Play, "game" | "mode">} play */
export const hasBestSolution = ({ game, mode }) =>
  game === "pipes" || (game === "tiles" && mode === "easy");
