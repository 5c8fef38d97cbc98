/** What every page knows of offline play, which it loads only when needed. */

import { siteUrl } from "./page.js";
import { writeStored } from "./storage.js";

/** @import {Play} from "./types.js" */
/** @typedef {{plays: Play[], next_page: number | null}} PlayList */

/**
 * What `offline/play.js` does for the layers below it. Each is described there.
 *
 * @typedef {object} OfflinePlay
 * @property {(playId: string) => Promise<void>} handInTicket
 * @property {(play: Play) => void} noteStored
 * @property {(online: () => Promise<Play | null>, wanted: {id?: string, mode?: string},
 *   newMode: string | null, more?: object) => Promise<Play | null>} findFirstPlay
 * @property {(online: () => Promise<Play>, mode: string, more?: object) => Promise<Play>} deal
 * @property {(online: () => Promise<Play>, playId: string) => Promise<Play | null>} giveUp
 * @property {<T>(online: () => Promise<T>) => Promise<T>} withServer
 * @property {(online: () => Promise<PlayList>) => Promise<PlayList>} listUnfinished
 */

/** Tells whether the service worker brought this page, and not the server. */
export const isOfflinePage = () => "offline" in document.documentElement.dataset;

/** Tells whether a service worker has the files for offline play. */
export const hasWorker = () => Boolean(globalThis.navigator?.serviceWorker?.controller);

/** Returns a key for storage, which the sites under one host's paths share. @param {string} name */
export const offlineKey = (name) => `offline:${siteUrl("/")}:${name}`;

/** Stops offering a play offline, since it has ended. @param {string} playId */
export const forgetOfflineCopy = (playId) => writeStored(offlineKey(`play:${playId}`), null);

/** @type {(() => Promise<OfflinePlay>) | undefined} */
let importer;

/** Tells the layers below `offline/` how to load it. @param {typeof importer} load */
export function provideOffline(load) {
  importer = load;
}

/** Loads offline play, even where no service worker runs. */
export const importOffline = () => importer?.();

/** Returns offline play, or null where there is no service worker. */
export const loadOffline = () => (hasWorker() ? importOffline()?.catch(() => null) : null);
