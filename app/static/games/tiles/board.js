/** Draws Sliding Tiles. */

import { describePlace, placeOf, putAt } from "../../puzzles/grid.js";
import { statsAgainstPar } from "../../puzzles/par.js";
import { knock } from "../../puzzles/sounds.js";
import { fanfare, play as sound } from "../../shared/audio.js";
import { element, find } from "../../shared/dom.js";

/** @import {Play} from "../../shared/types.js" */
/** @import {TilesView} from "./predict.js" */

export const ORIGINAL = new URL("harbour.svg", import.meta.url).href;

/** @param {HTMLElement} root @returns {import("../../shared/types.js").Board<TilesView>} */
export function createBoard(root) {
  const tray = find(".tray", root);
  /** By number. Tile 0 is the missing one, which waits unseen in its own corner. @type {HTMLElement[]} */
  let tiles = [];
  let drawn = "";

  /** @param {Play<TilesView>} play */
  function cut({ view: { size, cells }, picture }) {
    tray.style.setProperty("--size", String(size));
    tray.style.setProperty("--picture", `url("${picture?.url ?? ORIGINAL}")`);
    tiles = cells.map((_, number) => {
      const home = (number || cells.length) - 1;
      const tile = number
        ? element(
            "div",
            { class: "piece", role: "button", tabindex: "-1" },
            element("b", {}, String(number)),
          )
        : element("div", { class: "piece missing" });
      tile.dataset.tile = String(number);
      tile.style.backgroundPosition = placeOf(home, size)
        .map((at) => `${(100 * at) / (size - 1)}%`)
        .join(" ");
      putAt(tile, number ? cells.indexOf(number) : home, size);
      return tile;
    });
    tray.replaceChildren(...tiles);
  }

  return {
    stats: statsAgainstPar,
    show(play, move) {
      const { size, cells } = play.view;
      if (drawn !== play.id) cut(play);
      drawn = play.id;
      for (const [cell, number] of cells.entries()) {
        if (!number) continue;
        putAt(tiles[number], cell, size);
        tiles[number].classList.toggle("home", number === cell + 1);
        tiles[number].setAttribute("aria-label", `${number}, ${describePlace(cell, size)}`);
      }
      tray.dataset.status = play.status;
      if (move) sound(knock(move.undo ? 170 : 220), 0.09);
      if (move && play.status === "won") sound(fanfare, 1.2);
    },
  };
}
