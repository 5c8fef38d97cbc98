/** Shows a newcomer the first move, without words. */

import { findAll } from "../shared/dom.js";
import { pageData } from "../shared/page.js";
import { readStored, writeStored } from "../shared/storage.js";

const storageKey = () => `moved:${pageData().game}`;

/** Tells whether no move of this page's game was ever made in this browser. */
export const isNewcomer = () => !readStored(storageKey());

/** Points a newcomer to an element, and to no other. @param {Element | null} [target] */
export function showFirstMove(target) {
  for (const shown of findAll(".first-move")) shown.classList.remove("first-move");
  if (isNewcomer()) target?.classList.add("first-move");
}

/** Takes the cue away for good. */
export function endFirstMove() {
  if (!isNewcomer()) return;
  writeStored(storageKey(), true);
  showFirstMove(null);
}
