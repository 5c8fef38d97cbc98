/** Tells a game's key presses from those meant for the browser or a field. */

const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=button], [type=file])";

/** Tells whether a key goes to a field. @param {KeyboardEvent} event */
export const isTyping = ({ target }) => target instanceof Element && target.matches(TEXT_FIELDS);

/**
 * Tells whether a key is for the game: no dialog is open, and no field has the focus.
 *
 * @param {KeyboardEvent} event
 */
export const isForBoard = (event) =>
  !event.defaultPrevented && !document.querySelector(":modal") && !isTyping(event);

/** @param {KeyboardEvent} event */
export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * Takes the focus off a button that a pointer has clicked, or it would take the game's Space and
 * Enter.
 *
 * @param {HTMLElement} container
 */
export function blurAfterClicks(container) {
  container.addEventListener(
    "click",
    ({ detail, target }) => {
      if (detail && target instanceof Element) target.closest("button")?.blur();
    },
    { capture: true },
  );
}
