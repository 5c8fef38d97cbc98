/** Keeps a double click from sending a form twice. */

import { findAll } from "../shared/dom.js";

// No event tells a page that its player has stopped a slow request.
const UNLOCK_MS = 8000;

export function preventDoubleSubmits() {
  for (const form of findAll("form[method=post]")) {
    let timer = 0;
    const unlock = () => form.removeAttribute("data-sending");
    form.addEventListener("submit", (event) => {
      if (form.hasAttribute("data-sending")) return event.preventDefault();
      form.setAttribute("data-sending", "");
      clearTimeout(timer);
      timer = setTimeout(unlock, UNLOCK_MS);
    });
    addEventListener("pageshow", ({ persisted }) => persisted && unlock());
  }
  // On a fast site the second click lands on the next page.
  for (const link of findAll("[data-single-click]")) {
    link.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  }
}
