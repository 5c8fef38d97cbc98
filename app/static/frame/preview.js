/** A small picture of a play's board, drawn by the game's own `board.js`, and its figures. */

import { createElement, find, findAll } from "../shared/dom.js";
import { formatNumber, language, locale, t } from "../shared/i18n.js";
import { pageData } from "../shared/page.js";
import { loadBoardModule } from "./board-module.js";

/** @import {Play} from "../shared/types.js" */

/**
 * Draws a play. The picture has a shadow root, which keeps its ids and classes from the game's
 * script.
 *
 * @param {Play} play @returns {Promise<{picture: HTMLElement, figures: string}>}
 */
export async function createPreview(play) {
  const { createBoard } = await loadBoardModule();
  const template = /** @type {HTMLTemplateElement} */ (find("#board-template"));
  const stage = createElement(
    "div",
    { class: "stage preview-stage", dir: "ltr" },
    document.importNode(template.content, true),
  );
  const scope = createElement("div", { class: `game-${pageData().game}`, hidden: "" }, stage);
  const sheets = findAll("link[rel=stylesheet]").map((link) => link.cloneNode());
  const picture = createElement("div", { class: "preview", inert: "" });
  picture.attachShadow({ mode: "open" }).append(...sheets, scope);
  Promise.all(sheets.map(whenLoaded)).then(() => scope.removeAttribute("hidden"));
  const board = createBoard(stage);
  board.show(play);
  return { picture, figures: Object.entries(board.stats(play)).map(formatFigure).join("\u00a0· ") };
}

/** @param {Node} sheet */
function whenLoaded(sheet) {
  return new Promise((resolve) => {
    for (const type of ["load", "error"]) sheet.addEventListener(type, resolve);
  });
}

/** @param {[string, string | number]} figure */
const formatFigure = ([label, value]) =>
  `${label}\u00a0${typeof value === "number" ? formatNumber(value) : value}`;

/** Formats a moment by the device's clock: "Today, 14:05" or "4 Mar, 14:05". @param {number} ms */
export function formatMoment(ms) {
  const moment = new Date(ms);
  const isToday = moment.toDateString() === new Date().toDateString();
  const day = moment.toLocaleDateString(locale(), { day: "numeric", month: "short" });
  return `${isToday ? t("Today") : day}, ${moment.toLocaleTimeString(language(), { timeStyle: "short" })}`;
}
