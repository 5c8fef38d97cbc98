/**
 * Shares out the streams among a browser's tabs. It allows a site six connections, and streams
 * must leave some for requests. This works through storage, since plain HTTP has no Web Locks.
 */

import { randomId } from "./api.js";
import { readStored, storedKeys, writeStored } from "./storage.js";

export const MAX_STREAMS = 4;
const KEY_PREFIX = "stream:";
const RENEW_MS = 3000;
/** A tab that crashes cannot give its slot back. */
const LAPSE_MS = 20_000;

export class StreamSlot {
  #key = "";
  #renewedAt = 0;

  /** Takes or keeps a slot, and tells whether there is one. The oldest streams come first. */
  hold() {
    const now = Date.now();
    if (this.#key && now - this.#renewedAt < RENEW_MS) return true;
    this.#key ||= `${KEY_PREFIX}${now}:${randomId()}`;
    this.#renewedAt = now;
    const others = storedKeys(KEY_PREFIX).filter((key) => key !== this.#key);
    const lapsed = others.filter((key) => Math.abs(now - readStored(key, 0)) > LAPSE_MS);
    for (const key of lapsed) writeStored(key, null);
    const startOf = (/** @type {string} */ key) => Number(key.split(":")[1]);
    const ahead = others.filter(
      (key) => !lapsed.includes(key) && startOf(key) <= startOf(this.#key),
    );
    if (ahead.length < MAX_STREAMS) writeStored(this.#key, now);
    else this.release();
    return Boolean(this.#key);
  }

  release() {
    if (this.#key) writeStored(this.#key, null);
    this.#key = "";
  }
}
