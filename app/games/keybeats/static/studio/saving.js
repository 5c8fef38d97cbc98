/** Makes a song of the draft, in place of the copies that were made of it before. */

import { isApiError } from "#shared/api.js";
import { addSong, deleteUnshared } from "../collection/requests.js";
import { toSong } from "./draft.js";

/** @import {DraftStore} from "./store.js" */

/** @param {DraftStore} store @returns {Promise<import("../song/types.js").Song>} */
export async function saveDraft(store) {
  const { draft } = store;

  /** @param {string} [keptId] */
  async function dropCopies(keptId) {
    const { [draft.id]: own = [], ...others } = store.read().copies;
    // Two pieces that are exactly alike have one song.
    const needed = [keptId, ...Object.values(others).flat()];
    const stale = own.filter((id) => !needed.includes(id));
    await deleteUnshared(stale);
    store.changeCopies(draft.id, (ids) => ids.filter((id) => !stale.includes(id)));
  }

  const song = await addSong(toSong(draft)).catch(async (error) => {
    if (!isApiError(error, 429, 503) || !/^(too_many_songs|songs_full)$/.test(error.code)) {
      throw error;
    }
    await dropCopies();
    return addSong(toSong(draft));
  });
  store.changeCopies(draft.id, (ids) => [...new Set([...ids, song.id])]);
  // A copy that cannot be deleted now stays on the list for the next time.
  await dropCopies(song.id).catch(() => {});
  return song;
}
