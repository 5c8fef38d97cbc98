/** What the server told this page, and the addresses of the site's other pages. */

import { find } from "./dom.js";

/** Returns the `data-` attributes of `<main>`, such as `game` and `title`. */
export const pageData = () => /** @type {Record<string, string>} */ (find("main").dataset);

/** An offline page knows that there is an account, but not its name. */
export const isLoggedIn = () =>
  Boolean(document.body.dataset.username ?? document.body.dataset.account);

/** The player tag of a browser that has not played yet. */
const NOBODY = "none";

/** Returns what the server knows this page's player by. */
export const playerTag = () => document.body.dataset.player ?? NOBODY;

/** Makes a guest that was made after the page opened its player. @param {string} tag */
export function adoptPlayer(tag) {
  if (playerTag() === NOBODY) document.body.dataset.player = tag;
}

/**
 * Builds the URL of one of the site's pages or API routes. Every link and request goes through it.
 *
 * @param {string} path From the site's root, such as `/login`.
 * @param {Record<string, string>} [query]
 */
export function siteUrl(path, query) {
  const url = (globalThis.document?.documentElement?.dataset.root ?? "") + path;
  return query ? `${url}?${new URLSearchParams(query)}` : url;
}

/** Builds an absolute link to share with others. @param {string} path From the site's root. */
export const publicUrl = (path) => pageData().origin + path;

/** Builds a link to the log-in page that leads back here. @param {string} [search] */
export const loginUrl = (search = location.search) =>
  siteUrl("/login", { next: location.pathname + search });

/** Tells whether a mode of the page's game has a leaderboard. @param {string} mode */
export const isRankedMode = (mode) => !pageData().unrankedModes?.split(" ").includes(mode);
