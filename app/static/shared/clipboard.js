/** Gives the player a text to pass on, also where the browser withholds the clipboard. */

import { createElement } from "./dom.js";
import { toast } from "./messages.js";

/** @param {string} text @param {string} done What the toast says. @param {HTMLElement} button */
export async function copyText(text, done, button) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    const rows = String(text.split("\n").length + 1);
    const field = createElement(
      "textarea",
      { readonly: "", rows, "aria-label": "Text to copy" },
      text,
    );
    const row = button.parentElement ?? button;
    row.parentElement?.querySelector("textarea")?.remove();
    row.after(field);
    field.select();
    toast(document.execCommand("copy") ? done : "Copy the selected text.");
  }
}
