/** Installs the service worker, and loads offline play where one runs. Plain HTTP has none. */

import { siteUrl } from "./page.js";
import { readStored, storedKeys, writeStored } from "./storage.js";

/** How long after its load a first page waits, so that its game has the network to itself. */
const INSTALL_DELAY_MS = 1000;

/** Tells whether the service worker brought this page, and not the server. */
export const isOfflinePage = () => "offline" in document.documentElement.dataset;

/** Tells whether a service worker has the files for offline play. */
export const hasWorker = () => Boolean(globalThis.navigator?.serviceWorker?.controller);

/** Returns a key for storage, which the sites under one host's paths share. @param {string} name */
export const offlineKey = (name) => `offline:${siteUrl("/")}:${name}`;

/** Stops offering a play offline, since it has ended. @param {string} playId */
export const forgetOfflineCopy = (playId) => writeStored(offlineKey(`play:${playId}`), null);

const importPlay = () => import("../offline/play.js").catch(() => null);

/** Returns the module for offline play, or null where there is no service worker. */
export const loadOffline = () => (hasWorker() ? importPlay() : null);

/** Call this before the page's first request. @param {import("./site.js").OpenGame} [game] */
export function setUpOffline(game) {
  if (!navigator.serviceWorker) return;
  followPlayer();
  const start = async () => (await importPlay())?.startOffline(game);
  if (hasWorker()) return void start();
  addEventListener("load", () => setTimeout(() => install(start), INSTALL_DELAY_MS));
}

/** Gives an offline page the last player, and forgets that player's games once another is here. */
function followPlayer() {
  const [{ dataset }, last] = [document.body, readStored(offlineKey("player"), "none")];
  if (isOfflinePage()) dataset.player = last;
  // The guest whom a browser's first deal made is nobody new.
  else if (last !== dataset.player && (last !== "none" || dataset.username)) {
    for (const key of storedKeys(offlineKey("play:"))) writeStored(key, null);
  }
  writeStored(offlineKey("player"), dataset.player);
}

/** @param {() => void} onInstalled */
async function install(onInstalled) {
  try {
    const { active, installing, waiting } = await navigator.serviceWorker.register(
      siteUrl("/service-worker.js"),
    );
    if (active) return onInstalled();
    const worker = installing ?? waiting;
    worker?.addEventListener("statechange", () => worker.state === "activated" && onInstalled());
  } catch {
    // The browser's settings forbid it, or the network has gone. The next page tries again.
  }
}
