/** What a player can do with their own songs. The studio and the page of songs both use it. */

import { ApiError, apiUrl, isApiError, notePlayer, PLAYER_HEADER, request } from "#shared/api.js";
import { createElement, find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { playerTag, siteUrl } from "#shared/page.js";
import { share } from "#shared/sharing.js";

/** @import {Song, SongEntry} from "../song/types.js" */

/** A song may wait half a minute for its turn on the server. */
const TIMEOUT_MS = 60_000;
const UNREACHABLE = t("The server cannot be reached.");

/** @param {SongEntry} song */
const playPath = ({ id }) => `/play/keybeats?${new URLSearchParams({ mode: "song", song: id })}`;

/** @param {SongEntry} song */
export const playUrl = (song) => siteUrl(playPath(song));

/** @returns {Promise<SongEntry[]>} */
export async function listOwnSongs() {
  const { songs } = await request("GET", "/songs");
  return songs.filter((/** @type {SongEntry} */ song) => song.is_own);
}

/** @param {object} body @returns {Promise<Song>} */
export const addSong = (body) =>
  request("POST", "/songs", body, { signal: AbortSignal.timeout(TIMEOUT_MS) });

/**
 * Makes a song of a MIDI file. `fetch` could not tell how much has been sent.
 *
 * @param {File} file @param {(fraction: number) => void} onProgress @returns {Promise<Song>}
 */
export function uploadSong(file, onProgress) {
  const [upload, form] = [new XMLHttpRequest(), new FormData()];
  form.append("file", file);
  upload.open("POST", apiUrl("/songs"));
  upload.setRequestHeader(PLAYER_HEADER, playerTag());
  upload.responseType = "json";
  upload.timeout = 2 * TIMEOUT_MS;
  upload.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  return new Promise((resolve, reject) => {
    upload.onloadend = () => {
      const { status, response } = upload;
      if (!status) return reject(new Error(UNREACHABLE));
      notePlayer(upload.getResponseHeader(PLAYER_HEADER), response);
      if (status === 201) resolve(response);
      else reject(new ApiError(status, response));
    };
    upload.send(form);
  });
}

/** A song that is gone already counts as deleted. @param {string} id */
export async function deleteSong(id) {
  await request("DELETE", `/songs/${id}`).catch((error) => {
    if (!isApiError(error, 404)) throw error;
  });
}

/** Deletes songs that were replaced, but for those that a shared link leads to. @param {string[]} ids */
export async function deleteUnshared(ids) {
  if (!ids.length) return;
  // Another tab or device may have shared one.
  for (const { id, shared } of await listOwnSongs()) {
    if (ids.includes(id) && !shared) await deleteSong(id);
  }
}

/** @param {SongEntry} song @param {boolean} shared */
export const setShared = ({ id }, shared) => request("PATCH", `/songs/${id}`, { shared });

/** Hands over a shared song's link. @param {SongEntry} song @param {HTMLElement} button */
export function offerLink(song, button) {
  const url = find("[data-origin]").dataset.origin + playPath(song);
  return share({ url }, t("The link is copied."), button);
}

/** @param {SongEntry} song @param {HTMLElement} button */
export async function shareSong(song, button) {
  await setShared(song, true);
  await offerLink(song, button);
}

/** Saves a song as a MIDI file. A plain link would save a refusal too. @param {SongEntry} song */
export async function downloadSong({ id, title }) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(apiUrl(`/songs/${id}/midi`), { signal }).catch(() => null);
  if (!response) throw new Error(UNREACHABLE);
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => null));
  const href = URL.createObjectURL(await response.blob());
  createElement("a", { href, download: `${title}.mid` }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIMEOUT_MS);
}
