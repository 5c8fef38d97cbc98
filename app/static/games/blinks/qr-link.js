/** Shows a link as a QR code, or why no phone could open it. */

import { find } from "../../shared/dom.js";

/** @param {HTMLElement} holder @param {{url: string, qr: string, warning: string | null}} link */
export function showQrLink(holder, { url, qr, warning }) {
  find("img", holder).setAttribute("src", qr);
  holder.dataset.url = url;
  find(".warning", holder).textContent = warning;
}
