/** Draws Pipelines. */

import { describeCell } from "#puzzles/grid.js";
import { statsAgainstPar } from "#puzzles/par.js";
import { knock } from "#puzzles/sounds.js";
import { fanfare, playSound } from "#shared/audio.js";
import { find } from "#shared/dom.js";
import { formatList, t, tc } from "#shared/i18n.js";
import { loopSides } from "./loops.js";
import { FILL_MS, Pipe } from "./pipe.js";
import { isFixed, isNet, openings, wetCells } from "./predict.js";

/** @import {PipesView} from "./predict.js" */

const TURN_MS = 90;
const SIDES = {
  up: tc("side of a pipe", "up"),
  right: tc("side of a pipe", "right"),
  down: tc("side of a pipe", "down"),
  left: tc("side of a pipe", "left"),
};
/** @type {Record<string, string>} */
const STATES = {
  start: tc("pipe", "start"),
  end: tc("pipe", "end"),
  wet: tc("pipe", "wet"),
  dry: tc("pipe", "dry"),
};

/** @param {HTMLElement} root @returns {import("#shared/types.js").Board<PipesView>} */
export function createBoard(root) {
  const tray = find(".tray", root);
  /** @type {Pipe[]} */
  let pipes = [];
  /** @type {number[]} */
  let cells = [];

  /** @param {PipesView} view @param {number} cell */
  const roleOf = ({ start, end }, cell) => (cell === start ? "start" : cell === end ? "end" : "");

  /**
   * Fills and empties the pipes, and returns how many the water newly reached.
   *
   * @param {PipesView} view @param {boolean} isAnimated
   */
  function updateWater(view, isAnimated) {
    const wet = wetCells(view);
    const fullAt = new Map([[view.start, TURN_MS]]);
    let reached = 0;
    for (const [cell, feed] of wet) {
      if (!feed) continue;
      const delayMs = fullAt.get(feed.from) ?? 0;
      const isNew = pipes[cell].setWater(feed.entry, isAnimated ? delayMs : null);
      fullAt.set(cell, delayMs + (isNew ? FILL_MS : 0));
      reached += Number(isNew);
    }
    const loops = isNet(view) ? loopSides(view) : [];
    for (const [cell, pipe] of pipes.entries()) {
      const [role, sides] = [roleOf(view, cell), openings(view.cells[cell])];
      if (role === "start") pipe.setWater(sides[0], null);
      else if (!wet.has(cell)) pipe.setWater(null, null);
      pipe.setLoop(loops[cell] ?? []);
      const state = STATES[role || (wet.has(cell) ? "wet" : "dry")];
      const names = formatList(sides.map((side) => SIDES[side]));
      const label = t("{place}, open {sides}, {state}", {
        place: describeCell(cell, view.size),
        sides: names,
        state,
      });
      pipe.button.setAttribute(
        "aria-label",
        loops[cell]?.length ? t("{pipe}, in a loop", { pipe: label }) : label,
      );
      pipe.button.classList.toggle("fixed", isFixed(view, cell));
    }
    return reached;
  }

  return {
    stats: statsAgainstPar,
    show({ view, status }, move) {
      if (move) {
        const changed = view.cells.findIndex((pipe, cell) => pipe !== cells[cell]);
        pipes[Number(move.rotate ?? changed)]?.turnBy(
          Number(move.quarters ?? (move.undo ? -1 : 1)),
        );
      } else {
        pipes = view.cells.map((bits, cell) => new Pipe(bits, roleOf(view, cell)));
        tray.style.setProperty("--size", String(view.size));
        tray.classList.toggle("net", isNet(view));
        tray.replaceChildren(...pipes.map((pipe) => pipe.button));
      }
      cells = view.cells;
      tray.dataset.status = status;
      const reached = updateWater(view, Boolean(move));
      if (!move) return;
      playSound(
        reached
          ? knock(380 + 40 * Math.min(reached, 10), 0.2, 0.5)
          : knock(move.undo ? 200 : 260, 0.18),
        reached ? 0.2 : 0.07,
      );
      if (status === "won") playSound(fanfare, 1.2);
    },
  };
}
