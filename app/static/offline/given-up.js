/** The plays that were given up with no network, until the server has been told. */

import { isApiError, request } from "../shared/api.js";
import { offlineKey } from "../shared/offline.js";
import { playerTag } from "../shared/page.js";
import { readStored, storedKeys, writeStored } from "../shared/storage.js";

/** @param {string} playId */
const keyOf = (playId) => offlineKey(`given-up:${playId}`);

/** @param {string} playId */
export const noteGivenUp = (playId) => writeStored(keyOf(playId), playerTag());

/** @param {string} playId */
export const forgetGivenUp = (playId) => writeStored(keyOf(playId), null);

/** Tells the server of those that earlier pages could not, and returns how many it took. */
export async function sendGivenUp() {
  let count = 0;
  for (const key of storedKeys(keyOf(""))) {
    const playId = key.slice(keyOf("").length);
    try {
      await request("POST", `/plays/${playId}/leave`);
      count += 1;
    } catch (error) {
      // Somebody else's play is 404 too, and waits for its player.
      if (!isApiError(error, 404, 422) || readStored(key) !== playerTag()) continue;
    }
    forgetGivenUp(playId);
  }
  return count;
}
