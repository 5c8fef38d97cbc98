/** Draws Sliding Tiles. */

import { cellPosition, describeCell, movePiece } from "#puzzles/grid.js";
import { statsAgainstPar } from "#puzzles/par.js";
import { knock } from "#puzzles/sounds.js";
import { fanfare, playSound } from "#shared/audio.js";
import { createElement, find } from "#shared/dom.js";
import { pictureUrlOf, showPicture } from "./pictures.js";

/** @import {Play} from "#shared/types.js" */
/** @import {TilesView} from "./predict.js" */

/** @param {HTMLElement} root @returns {import("#shared/types.js").Board<TilesView>} */
export function createBoard(root) {
  const tray = find(".tray", root);
  /**
   * The tiles by number. Tile 0 is the missing one, hidden in its corner until a win.
   *
   * @type {HTMLElement[]}
   */
  let tiles = [];
  let drawnPlayId = "";

  /** @param {Play<TilesView>} play */
  function createTiles(play) {
    const { size, cells } = play.view;
    tray.style.setProperty("--size", String(size));
    tiles = cells.map((_, number) => {
      const home = (number || cells.length) - 1;
      const tile = number
        ? createElement(
            "div",
            { class: "piece", role: "button", tabindex: "-1" },
            createElement("b", {}, String(number)),
          )
        : createElement("div", { class: "piece missing" });
      tile.dataset.tile = String(number);
      tile.style.backgroundPosition = cellPosition(home, size)
        .map((at) => `${(100 * at) / (size - 1)}%`)
        .join(" ");
      movePiece(tile, number ? cells.indexOf(number) : home, size);
      return tile;
    });
    tray.replaceChildren(...tiles);
  }

  return {
    stats: statsAgainstPar,
    show(play, move) {
      const { size, cells } = play.view;
      if (drawnPlayId !== play.id) createTiles(play);
      drawnPlayId = play.id;
      showPicture(tray, pictureUrlOf(play, root));
      for (const [cell, number] of cells.entries()) {
        if (!number) continue;
        movePiece(tiles[number], cell, size);
        tiles[number].classList.toggle("home", number === cell + 1);
        tiles[number].setAttribute("aria-label", `${number}, ${describeCell(cell, size)}`);
      }
      tray.dataset.status = play.status;
      if (move) playSound(knock(move.undo ? 170 : 220), 0.09);
      if (move && play.status === "won") playSound(fanfare, 1.2);
    },
  };
}
