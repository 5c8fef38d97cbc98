/** A row in the list of a player's songs, with all that can be done to the song. */

import { isApiError } from "#shared/api.js";
import { find, formatDuration, setText } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { toast, toastError } from "#shared/messages.js";
import { ask } from "#shared/questions.js";
import { deleteSong, downloadSong, offerLink, playUrl, setShared } from "./requests.js";
import { fromTemplate } from "./tune-card.js";

/** @import {SongEntry} from "../song/types.js" */

/** @param {HTMLElement} row @param {boolean} isShared */
export function showShared(row, isShared) {
  for (const part of row.querySelectorAll("[data-if]")) {
    part.toggleAttribute("hidden", (part.getAttribute("data-if") === "shared") !== isShared);
  }
  row.dataset.shared = String(isShared);
  if (!isShared) row.querySelector("textarea")?.remove();
}

/**
 * @param {SongEntry} song @param {() => Promise<unknown>} refresh Lists the songs anew.
 * @param {() => Promise<unknown>} showTracks
 */
export function createRow(song, refresh, showTracks) {
  const row = fromTemplate("#song-row");
  const part = (/** @type {string} */ name) => find(`[data-part=${name}]`, row);
  setText(find("bdi", row), song.title);
  setText(part("length"), formatDuration(song.seconds * 1000));
  part("play").setAttribute("href", playUrl(song));
  part("play").setAttribute("aria-label", t("Play {title}", { title: song.title }));
  part("more").setAttribute("aria-label", t("More for {title}", { title: song.title }));
  part("more").onclick = () => {
    part("actions").hidden = !part("actions").hidden;
    part("more").setAttribute("aria-expanded", String(!part("actions").hidden));
  };

  /** @param {HTMLElement} button @param {() => Promise<unknown>} action */
  async function run(button, action) {
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    await action().catch((error) => {
      toastError(error);
      if (isApiError(error, 404)) refresh();
    });
    button.removeAttribute("aria-disabled");
  }

  /** @type {Record<string, () => Promise<unknown>>} */
  const actions = {
    async share() {
      await setShared(song, true);
      showShared(row, true);
      await offerLink(song, part("share"));
    },
    async unshare() {
      await setShared(song, false);
      showShared(row, false);
      part("share").focus();
      toast(t("The link no longer works."));
    },
    download: () => downloadSong(song),
    tracks: showTracks,
  };
  for (const [name, action] of Object.entries(actions)) {
    part(name).onclick = () => run(part(name), action);
  }

  async function remove() {
    await deleteSong(song.id);
    await refresh();
    find("#own-title").focus();
  }
  part("delete").onclick = () => {
    const question = row.dataset.shared === "true" ? "#delete-shared" : "#delete-song";
    ask(question, () => run(part("delete"), remove), song.title);
  };
  return row;
}
