/** Draws 4096. Each tile is an element that slides from where it was. */

import { describeRows, movePiece } from "#puzzles/grid.js";
import { knock } from "#puzzles/sounds.js";
import { fanfare, melody, playSound } from "#shared/audio.js";
import { createElement, find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { SIZE, slide, WINNING_TILE } from "./predict.js";

/** @import {Direction} from "#puzzles/grid.js" */
/** @import {View4096} from "./predict.js" */

/** Smaller tiles come too fast to be worth a moment. */
const FIRST_RECORD = 32;

/**
 * Returns the tile that a move made, if it is the game's highest so far, or else 0.
 *
 * @param {number[]} before @param {number[]} after
 */
export function recordTile(before, after) {
  const highest = Math.max(...after);
  return highest >= FIRST_RECORD && highest > Math.max(...before) ? highest : 0;
}

/** @param {HTMLElement} root @returns {import("#shared/types.js").Board<View4096>} */
export function createBoard(root) {
  const tray = find(".tray", root);
  const layer = find(".tiles", root);
  /** @type {number[]} */
  let cells = [];
  /** @type {(HTMLElement | null)[]} */
  let tiles = [];

  /** @param {number} value @param {number} cell @param {string} [animationClass] */
  function addTile(value, cell, animationClass = "") {
    if (!value) return null;
    const face = createElement("b", {}, String(value));
    const tile = createElement(
      "div",
      { class: `piece ${animationClass}`, "data-value": String(value) },
      face,
    );
    movePiece(tile, cell, SIZE);
    layer.append(tile);
    return tile;
  }

  /** @param {number[]} after @param {Direction} direction */
  function animateSlide(after, direction) {
    const { sources, points } = slide(cells, direction);
    for (const spent of layer.querySelectorAll(".spent")) spent.remove();
    tiles = sources.map((from, cell) => {
      const arriving = from.flatMap((source) => tiles[source] ?? []);
      for (const tile of arriving) movePiece(tile, cell, SIZE);
      if (arriving.length === 1) return arriving[0];
      for (const tile of arriving) tile.classList.add("spent");
      return addTile(after[cell], cell, arriving.length ? "merged" : "new");
    });
    const record = recordTile(cells, after);
    if (record && record < WINNING_TILE) {
      const hertz = 262 * 2 ** (Math.log2(record / FIRST_RECORD) / 6);
      playSound(melody([hertz, 1.25 * hertz, 1.5 * hertz, 2 * hertz], "triangle", 0.16), 0.45);
    }
    if (record) tiles[after.indexOf(record)]?.classList.add("record");
    // The larger the merge, the higher it rings.
    playSound(
      points ? knock(150 * 1.15 ** Math.log2(points), 0.22, 0.7) : knock(130, 0.14),
      points ? 0.22 : 0.08,
    );
  }

  return {
    stats: ({ score, view }) => ({
      [t("Score")]: score,
      [t("Tile")]: String(Math.max(...view.cells)),
    }),
    show({ view, status }, move) {
      if (move) animateSlide(view.cells, /** @type {Direction} */ (move.slide));
      else {
        layer.replaceChildren();
        tiles = view.cells.map((value, cell) => addTile(value, cell));
      }
      cells = view.cells;
      tray.dataset.status = status;
      tray.setAttribute("aria-label", describeRows(cells, SIZE, t("empty")));
      if (move && status === "won") playSound(fanfare, 1.2);
    },
  };
}
