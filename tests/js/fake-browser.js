/** Stand-ins for the browser's storage, events and network, with a server that a test answers. */

import { setImmediate } from "node:timers/promises";

/** Lets all pending promise callbacks run. */
export const settle = () => setImmediate();

/** Installs fresh globals, and returns the means to control them. */
export function installBrowser() {
  const events = new EventTarget();
  const requests = [];
  globalThis.addEventListener = events.addEventListener.bind(events);
  globalThis.removeEventListener = events.removeEventListener.bind(events);
  globalThis.document = Object.assign(new EventTarget(), {
    hidden: false,
    body: { dataset: { player: "none" } },
  });
  // The methods are inherited, since `Object.keys` must list only the stored keys.
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Object.assign(storage, { [key]: value }),
    removeItem: (key) => delete storage[key],
  });
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
  globalThis.fetch = (url, { body, ...options }) =>
    new Promise((resolve, reject) => {
      requests.push({ url, body: body && JSON.parse(body), ...options, resolve, reject });
      options.signal?.addEventListener("abort", reject);
    });

  return {
    /** The requests that are not answered yet, oldest first. */
    requests,
    storage,
    /** Returns the values in storage, where only kept moves are written. */
    kept: () => Object.values(storage).map((value) => JSON.parse(value)),
    setHidden(hidden) {
      document.hidden = hidden;
      document.dispatchEvent(new Event("visibilitychange"));
      return settle();
    },
    fire(type) {
      events.dispatchEvent(new Event(type));
      return settle();
    },
    /** Answers the oldest request, and returns that request's body. */
    async answer(json, status = 200, fields = {}) {
      const { body, resolve } = requests.shift();
      const headers = new Headers(fields);
      resolve({ ok: status < 400, status, headers, json: async () => structuredClone(json) });
      await settle();
      return body;
    },
    /** Fails the oldest request as a broken network does. */
    drop() {
      requests.shift().reject(new TypeError("Failed to fetch"));
      return settle();
    },
  };
}
