/**
 * Notices that somebody has logged in or out in another tab, and reloads the page for them.
 *
 * A reload loses nothing, since unsent moves are kept. If a guest's games came along to the account,
 * the page opens the same play again.
 */

import { onPlayerChange, request } from "./api.js";
import { t } from "./i18n.js";
import { toast } from "./messages.js";
import { isLoggedIn, loginUrl, siteUrl } from "./page.js";

let isChecking = false;
let isReloading = false;

/** Starts checking who is at the page whenever it comes back into use. */
export function watchPlayer() {
  explainReload();
  onPlayerChange(reload);
  addEventListener("focus", checkPlayer);
  addEventListener("pageshow", ({ persisted }) => persisted && checkPlayer());
  document.addEventListener("visibilitychange", () => document.hidden || checkPlayer());
}

/** Asks the server whether the page's player is still the browser's. */
export async function checkPlayer() {
  if (isChecking) return;
  isChecking = true;
  await request("GET", "/me").catch(() => {});
  isChecking = false;
}

/** Tries a cookie, since `navigator.cookieEnabled` can be true although this site's are blocked. */
export function keepsCookies() {
  const probe = `afterglow-probe=1; path=${siteUrl("/")}; samesite=lax`;
  // biome-ignore-start lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
  document.cookie = probe;
  const isKept = document.cookie.includes("afterglow-probe=");
  document.cookie = `${probe}; max-age=0`;
  // biome-ignore-end lint/suspicious/noDocumentCookie: As above.
  return isKept;
}

function reload() {
  // A form that logs in changes the player itself. Without cookies, no reload would be the last.
  if (isReloading || document.querySelector("[data-sending]") || !keepsCookies()) return;
  isReloading = true;
  history.replaceState({ previousPlayer: isLoggedIn() ? "account" : "guest" }, "");
  location.reload();
}

function explainReload() {
  const previous = history.state?.previousPlayer;
  if (!previous) return;
  history.replaceState(null, "");
  if (isLoggedIn())
    toast(t("You are now logged in as {name}.", { name: String(document.body.dataset.username) }));
  else if (previous === "guest") toast(t("This browser has started afresh."));
  else toast(t("You were logged out."), { href: loginUrl(), label: t("Log in to go on") });
}
