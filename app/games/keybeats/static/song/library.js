/** Fetches songs. Where offline play works, the built-in ones are kept for it. */

import { get, isApiError, request } from "#shared/api.js";
import { language } from "#shared/i18n.js";
import { hasWorker, isOfflinePage } from "#shared/offline.js";
import { siteUrl } from "#shared/page.js";

/** @import {Music, Song, SongEntry, SongView} from "./types.js" */

const CACHE = "songs";
/** @type {Map<string, Song>} */
const loaded = new Map();

/** Titles and styles come in the page's language. @param {string} path */
const keyOf = (path) => siteUrl(`/api/v1${path}`, { language: language() });

/** Returns what was kept of an answer, or null. @param {string} path */
async function readKept(path) {
  if (!hasWorker()) return null;
  const cache = await caches.open(CACHE).catch(() => null);
  return (await cache?.match(keyOf(path)))?.json() ?? null;
}

/** @param {string} path @param {unknown} value */
async function keep(path, value) {
  const cache = await caches.open(CACHE);
  await cache.put(keyOf(path), new Response(JSON.stringify(value)));
}

/** @returns {Promise<SongEntry[]>} */
export async function listSongs() {
  const asked = request("GET", "/songs").catch(
    async () => (await readKept("/songs")) ?? get("/songs"),
  );
  const kept = isOfflinePage() && (await readKept("/songs"));
  return (kept || (await asked)).songs;
}

/** A built-in song never changes, so a kept one needs no request. @param {string} id @returns {Promise<Song>} */
export async function loadSong(id) {
  const path = `/songs/${encodeURIComponent(id)}`;
  const song = loaded.get(id) ?? (await readKept(path)) ?? (await get(path));
  loaded.set(id, song);
  return song;
}

/**
 * Returns a play's music. If its song was deleted or is no longer shared, that is the tune alone.
 *
 * @param {SongView} view @returns {Promise<Music & Partial<Song>>}
 */
export async function loadMusic({ song }) {
  try {
    return await loadSong(song);
  } catch (error) {
    if (!isApiError(error, 404)) throw error;
    const tracks = [{ name: "", program: 0, is_drums: false, notes: [] }];
    return { tracks, tune: 0, beats_ms: [], bars: [] };
  }
}

/** Keeps every built-in song. A player's own are private, and stay off a shared computer. */
export async function keepForOffline() {
  if (!hasWorker()) return;
  try {
    /** @type {SongEntry[]} */
    const songs = (await request("GET", "/songs")).songs.filter(
      (/** @type {SongEntry} */ song) => song.composer,
    );
    for (const path of songs.map(({ id }) => `/songs/${id}`)) {
      if (!(await readKept(path))) await keep(path, await request("GET", path));
    }
    await keep("/songs", { songs });
  } catch {
    // There is no network, or no room. The next visit tries again.
  }
}
