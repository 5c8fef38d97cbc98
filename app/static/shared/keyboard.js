/** Which key presses are a game's, and which belong to the browser or to a field. */

const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=button], [type=file])";

/** False while a dialog is open or a field has the focus. @param {KeyboardEvent} event */
export const isForBoard = (event) =>
  !event.defaultPrevented &&
  !document.querySelector(":modal") &&
  !(event.target instanceof Element && event.target.matches(TEXT_FIELDS));

/** @param {KeyboardEvent} event */
export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * What is printed on the key at a position, as far as the browser tells.
 *
 * @param {string} code
 */
export async function keyLabel(code) {
  const keyboard = /** @type {any} */ (navigator).keyboard;
  const layout = await keyboard?.getLayoutMap?.().catch(() => null);
  const printed = layout?.get(code)?.toUpperCase();
  return /** @type {string} */ (printed?.trim() || code.replace(/^(Key|Digit|Arrow)/, ""));
}
