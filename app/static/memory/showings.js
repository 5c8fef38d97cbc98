/** Remembers at which turn this browser last showed each play's round. */

import { readStored, writeStored } from "../shared/storage.js";

/** @import {Play} from "../shared/types.js" */

const KEY = "showings";
const PLAYS_REMEMBERED = 40;

/** Returns play ids with their turns, newest first. @returns {[string, number][]} */
const readShowings = () => readStored(KEY, []);

/** Returns that turn, or undefined if this browser has not shown the play. @param {Play} play */
export const lastShownTurn = (play) => readShowings().find(([id]) => id === play.id)?.[1];

/** Notes that some of the play's round has been shown. @param {Play} play */
export function noteShown(play) {
  if (lastShownTurn(play) === play.turn) return;
  const others = readShowings().filter(([id]) => id !== play.id);
  writeStored(KEY, [[play.id, play.turn], ...others].slice(0, PLAYS_REMEMBERED));
}
