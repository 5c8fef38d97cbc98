/** The browser's storage, as JSON. Where it is full or blocked, values last until the page closes. */

const PREFIX = "afterglow:";
/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key @param {any} [fallback] @returns {any} */
export function readStored(key, fallback = null) {
  try {
    return (
      JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? fallback
    );
  } catch {
    return fallback;
  }
}

/** Null forgets the key. @param {string} key @param {unknown} value */
export function writeStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

/** The keys that begin with `start`. @param {string} start */
export function storedKeys(start) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
