/** Draws a page's lists of games again, once moves from offline have reached the server. */

import { findAll } from "../shared/dom.js";

/** Many games arrive at once, and share one request. */
const GATHER_MS = 150;
let timer = 0;

export function refreshLists() {
  clearTimeout(timer);
  if (findAll("[data-live]").length)
    timer = setTimeout(() => replaceLists().catch(() => {}), GATHER_MS);
}

async function replaceLists() {
  const html = await (await fetch(location.href)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const old of findAll("[data-live]")) {
    const fresh = page.querySelector(`[data-live="${old.dataset.live}"]`);
    if (fresh && !old.matches(":focus-within")) old.replaceWith(fresh);
  }
}
