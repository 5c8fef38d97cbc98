/** Guards the buttons whose action cannot be undone. */

import { find } from "./dom.js";

/**
 * Opens a dialog of the `question` macro, and runs `action` if it is answered with yes.
 *
 * @param {string} selector @param {() => unknown} action @param {string} [subject] Whom it is about.
 */
export function ask(selector, action, subject = "") {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  Object.assign(find("[data-part=subject]", dialog), { textContent: subject, hidden: !subject });
  find("[data-part=confirm]", dialog).onclick = action;
  dialog.showModal();
}
