/** The entry script of the page of a player's songs. */

import { setUpPage } from "#pages/setup.js";
import { request, retry } from "#shared/api.js";
import { find, setText } from "#shared/dom.js";
import { toastError } from "#shared/messages.js";
import { setUpImporting } from "./importing.js";
import { listOwnSongs } from "./requests.js";
import { createRow, showShared } from "./rows.js";
import { TuneCard } from "./tune-card.js";

/** @import {SongEntry} from "../song/types.js" */

setUpPage();
const section = find("#own");
const card = new TuneCard(find("#tune"), refresh);
/** By song id. A row that stays keeps its open menu and its focus. @type {Map<string, HTMLElement>} */
const rows = new Map();
let listings = 0;

/** @param {SongEntry[]} songs */
function show(songs) {
  const list = find("ul", section);
  for (const [id, row] of rows) {
    if (songs.some((song) => song.id === id)) continue;
    row.remove();
    rows.delete(id);
    if (card.song?.id === id) card.hide();
  }
  for (const [index, song] of songs.entries()) {
    const showTracks = async () => card.show(await request("GET", `/songs/${song.id}`), true);
    const row = rows.get(song.id) ?? createRow(song, refresh, showTracks);
    rows.set(song.id, row);
    showShared(row, song.shared);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  }
  setText(find("[data-part=count]", section), String(songs.length));
  find("[data-part=usage]", section).hidden = !songs.length;
  find("[data-part=none]", section).hidden = songs.length > 0;
  section.removeAttribute("aria-busy");
}

async function refresh() {
  const listing = ++listings;
  try {
    const songs = await retry(listOwnSongs);
    if (listing === listings) show(songs);
    return songs;
  } catch (error) {
    toastError(error);
  }
}

setUpImporting((song) => {
  card.show(song);
  refresh();
});
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", () =>
  document.hidden ? card.stopSample() : refresh(),
);
refresh();
