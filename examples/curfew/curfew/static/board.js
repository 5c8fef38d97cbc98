import { findAll } from "#shared/dom.js";
import { t } from "#shared/i18n.js";

/** @import {Board} from "#shared/types.js" */
/** @import {Street} from "./predict.js" */

/** @param {HTMLElement} root @returns {Board<Street>} */
export const createBoard = (root) => ({
  stats: ({ view }) => ({ [t("Moves")]: view.moves }),
  show({ view }) {
    for (const [cell, lamp] of findAll(".street button", root).entries()) {
      lamp.setAttribute("aria-pressed", String(view.lamps[cell]));
    }
  },
});
