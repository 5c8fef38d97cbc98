/** Keeps a double click from sending a form twice, and sends the forms that may have to wait. */

import { findAll } from "../shared/dom.js";
import { sendUntilAnswered } from "./waiting-forms.js";

// No event tells a page that its player has stopped a slow request.
const UNLOCK_MS = 8000;

/** Listens on the document, since a refused form is replaced by the server's copy. */
export function preventDoubleSubmits() {
  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || !form.matches("[method=post]")) return;
    if (form.hasAttribute("data-sending")) return event.preventDefault();
    form.setAttribute("data-sending", "");
    const unlock = () => form.removeAttribute("data-sending");
    addEventListener("pageshow", ({ persisted }) => persisted && unlock());
    if (!form.hasAttribute("data-may-wait")) return void setTimeout(unlock, UNLOCK_MS);
    event.preventDefault();
    const next = await sendUntilAnswered(form);
    if (next) location.assign(next);
    else unlock();
  });
  // On a fast site the second click lands on the next page.
  for (const link of findAll("[data-single-click]")) {
    link.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  }
}

/** Takes "Keep me logged in" along on the link to the log-in provider. */
export function passKeepToProvider() {
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("[data-provider]");
    if (!(link instanceof HTMLAnchorElement)) return;
    const url = new URL(link.href);
    url.searchParams.set("keep", document.querySelector("#keep:checked") ? "1" : "");
    link.href = url.href;
  });
}
