/** Installs the service worker, and starts offline play where one runs. Plain HTTP has none. */

import { language } from "../shared/i18n.js";
import { hasWorker, isOfflinePage, offlineKey, provideOffline } from "../shared/offline.js";
import { siteUrl } from "../shared/page.js";
import { readStored, storedKeys, writeStored } from "../shared/storage.js";

/** How long after its load a first page waits, so that its game has the network to itself. */
const INSTALL_DELAY_MS = 1000;

const importPlay = () => import("./play.js");

/** A worker holds its pages in one language, so another language takes another worker. */
const workerUrl = () => siteUrl("/service-worker.js", { language: language() });

/** Call this before the page's first request. @param {import("../frame/game.js").Game<any>} [game] */
export function setUpOffline(game) {
  provideOffline(importPlay);
  if (!navigator.serviceWorker) return;
  followPlayer();
  const start = async () => (await importPlay().catch(() => null))?.startOffline(game);
  if (hasWorker()) start();
  if (navigator.serviceWorker.controller?.scriptURL === location.origin + workerUrl()) return;
  const onInstalled = hasWorker() ? undefined : start;
  addEventListener("load", () => setTimeout(install, INSTALL_DELAY_MS, onInstalled));
}

/** Gives an offline page the last player, and forgets that player's games once another is here. */
function followPlayer() {
  const [{ dataset }, last] = [document.body, readStored(offlineKey("player"), "none")];
  if (isOfflinePage()) {
    dataset.player = last;
    if (readStored(offlineKey("is-account"))) dataset.account = "yes";
    return;
  }
  // The guest whom a browser's first deal made is nobody new.
  if (last !== dataset.player && (last !== "none" || dataset.username)) {
    for (const key of storedKeys(offlineKey("play:"))) writeStored(key, null);
    writeStored(offlineKey("bests"), null);
  }
  writeStored(offlineKey("is-account"), Boolean(dataset.username));
  writeStored(offlineKey("player"), dataset.player);
}

async function install(onInstalled = () => {}) {
  try {
    const { active, installing, waiting } = await navigator.serviceWorker.register(workerUrl());
    if (active) return onInstalled();
    const worker = installing ?? waiting;
    worker?.addEventListener("statechange", () => worker.state === "activated" && onInstalled());
  } catch {
    // The browser's settings forbid it, or the network has gone. The next page tries again.
  }
}
