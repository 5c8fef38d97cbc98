/** Shows a link as a QR code, with the server's warning if no phone could open it. */

import { find } from "../shared/dom.js";

/**
 * @param {HTMLElement} container @param {{url: string, qr: string, warning: string | null}} link
 */
export function showQrLink(container, { url, qr, warning }) {
  find("img", container).setAttribute("src", qr);
  container.dataset.url = url;
  find(".warning", container).textContent = warning;
}

/** Removes a link that no longer works. @param {HTMLElement} container */
export function clearQrLink(container) {
  find("img", container).removeAttribute("src");
  delete container.dataset.url;
}
