/** Turns the API's replay into the positions that a board can draw. */

/** @import {Move, Play} from "../shared/types.js" */
/** @typedef {{play: Play, at_ms: number, move?: Move, seat?: number}} Frame */

/** Returns the play as it stood after each move. @param {any} replay @returns {Frame[]} */
export function framesOf(replay) {
  let play = { ...replay, view: replay.opening, turn: 0, score: 0, status: "playing", seats: [] };
  const frames = [/** @type {Frame} */ ({ play, at_ms: 0 })];
  for (const { at_ms, seat, move, changes, score, status } of replay.moves) {
    play = { ...play, view: { ...play.view, ...changes }, turn: play.turn + 1, score, status };
    frames.push({ play, at_ms, move, seat });
  }
  return frames;
}
