/** Which of a final round's results the big screen shows. With points, they follow in turn. */

/** @import {Room} from "./types.js" */
/** @typedef {"round" | "totals" | "podium" | "bracket"} View */

const TURN_MS = 7000;

/** Lists the views that a room has. @param {Room} room @returns {View[]} */
export function viewsOf({ scoring, warm_up, standings, bracket }) {
  if (warm_up) return ["round"];
  if (!standings[0]?.score) return ["totals"];
  if (bracket?.length) return ["bracket", "totals", "podium"];
  return scoring === "points" ? ["round", "totals", "podium"] : ["totals", "podium"];
}

/** Lists those that follow the bell. The podium waits for the last round that is lined up. @param {Room} room */
function sequenceOf(room) {
  const views = viewsOf(room).filter((view) => view !== "podium" || !room.lineup.length);
  return room.scoring === "points" ? views : views.slice(-1);
}

export class ResultsView {
  /** A page that opens on a final round has missed the turns. */
  #finalAt = -Infinity;
  /** @type {View | null} */
  #chosen = null;

  /** Starts the turns over. Call it for as long as the round is not final. */
  reset() {
    this.#finalAt = performance.now();
    this.#chosen = null;
  }

  /** @param {View} view */
  choose(view) {
    this.#chosen = view;
  }

  /** @param {Room} room */
  current(room) {
    if (this.#chosen && viewsOf(room).includes(this.#chosen)) return this.#chosen;
    const sequence = sequenceOf(room);
    const turn = Math.floor((performance.now() - this.#finalAt) / TURN_MS);
    return sequence[Math.min(turn, sequence.length - 1)];
  }
}
