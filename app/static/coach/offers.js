/** Where the coach is offered. */

import { pageData } from "../shared/page.js";

/** @import {Play, Solver} from "../shared/types.js" */

/** Tells whether nobody can still be ranked on a solo play's deal. @param {Play} play */
export const isCoached = ({ deal_is_live, room, turns }) =>
  !deal_is_live && !room && turns.length === 1;

/** Tells whether the game has a solver that finds the fewest moves. @param {Play} play */
export async function hasBestSolution({ mode }) {
  const url = pageData().solver;
  /** @type {Solver<any> | null} */
  const solver = url ? await import(url).catch(() => null) : null;
  return Boolean(solver?.findsShortest?.(mode));
}
