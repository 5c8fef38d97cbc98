/** The controls that a move does not need. Where there is no room, they lie behind Menu. */

import { bindStoredSwitch, find } from "../shared/dom.js";
import { canVibrate, HAPTICS_KEY } from "../shared/haptics.js";

/** Connects the Menu button. Its dialog borrows the controls for as long as it is open. */
export function setUpMenu() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#menu"));
  const [opener, items] = [find("#open-menu"), find("#menu-items")];
  const place = /** @type {HTMLElement} */ (items.parentElement);

  function close() {
    dialog.close();
    place.append(items);
  }

  opener.onclick = () => {
    find("#show-rules").before(items);
    dialog.showModal();
  };
  dialog.onclose = () => dialog.open || close();
  // It closes before a button acts, so that the button's own dialog or toast has the page.
  dialog.addEventListener(
    "click",
    ({ target }) => {
      if (target === dialog || (target instanceof Element && target.closest("button"))) close();
    },
    { capture: true },
  );
  // In a game of swipes, no swipe scrolls down to the rules.
  find("#show-rules").onclick = () => find(".how").scrollIntoView({ block: "nearest" });
  find("#haptics-option").hidden = !canVibrate();
  bindStoredSwitch("#haptics", HAPTICS_KEY, true);
}
