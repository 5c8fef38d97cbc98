/** Hands a text to the phone's share sheet, or else to the clipboard. */

import { copyText } from "./clipboard.js";

/** Browsers have no share sheet over plain HTTP. With a mouse, people expect a copy. */
export const hasShareSheet = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/**
 * @param {{text?: string, url: string}} message @param {string} confirmation For a copy.
 * @param {HTMLElement} button
 */
export async function share({ text, url }, confirmation, button) {
  try {
    if (hasShareSheet()) return await navigator.share({ text, url });
  } catch (error) {
    // The player closed the sheet, or it is open already.
    if (/^(Abort|InvalidState)Error$/.test(/** @type {Error} */ (error).name)) return;
  }
  await copyText(text ? `${text}\n${url}` : url, confirmation, button);
}
