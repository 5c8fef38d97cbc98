/** The entry script of the page that stands in for any other while there is no network. */

import { find, findAll } from "../shared/dom.js";

const RETRY_MS = 1500;

/** Reloads once the server answers. A restart brings no `online` event, and the clock runs on. */
async function returnToContest() {
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (response && response.status < 500) location.reload();
  else setTimeout(returnToContest, RETRY_MS);
}

find("#try-again").onclick = () => location.reload();
addEventListener("online", () => location.reload());
if (new URLSearchParams(location.search).has("room") || /\/rooms\/\w{6}$/.test(location.pathname)) {
  find("#contest-waits").hidden = false;
  for (const offer of findAll("[data-not-in-contest]")) offer.hidden = true;
  setTimeout(returnToContest, RETRY_MS);
}
