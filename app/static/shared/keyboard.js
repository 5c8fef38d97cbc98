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

/**
 * Returns a key as a shortcut names it: a small Latin letter, or a name such as `Enter`.
 *
 * A key counts by what is printed on it. One that types another script, or that an input method
 * has taken, counts by its position.
 *
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key = "", code }) {
  if (/^[ -~]+$/.test(key) && !["Process", "Dead", "Unidentified"].includes(key)) {
    return key.length === 1 ? key.toLowerCase() : key;
  }
  return code === "Space" ? " " : (code?.match(/^Key(.)$/)?.[1].toLowerCase() ?? code);
}

/** Keeps the Enter that ends an input method's composition from sending a form. */
export function ignoreComposingEnter() {
  /** @param {KeyboardEvent} event */
  function check(event) {
    // Safari has ended the composition by now, and tells of it only by this number.
    if (event.key !== "Enter" || !(event.isComposing || event.keyCode === 229)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("keydown", (event) => isTyping(event) && check(event), { capture: true });
}
