/** Copies text to the clipboard. */

import { createElement } from "./dom.js";
import { t } from "./i18n.js";
import { toast } from "./messages.js";

/**
 * Copies a text, and confirms that in a toast. Plain HTTP has no clipboard API, so there the text
 * is shown, selected, under the button.
 *
 * @param {string} text @param {string} confirmation @param {HTMLElement} button
 */
export async function copyText(text, confirmation, button) {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    const rows = String(text.split("\n").length + 1);
    const field = createElement(
      "textarea",
      { readonly: "", rows, "aria-label": t("Text to copy") },
      text,
    );
    const row = button.parentElement ?? button;
    row.parentElement?.querySelector("textarea")?.remove();
    row.after(field);
    field.select();
    toast(document.execCommand("copy") ? confirmation : t("Copy the selected text."));
  }
}
