/**
 * JSON values in `localStorage`. Where that is full or blocked, they last until the page closes.
 */

const PREFIX = "afterglow:";
/** @type {Map<string, string>} */
const inMemory = new Map();

/**
 * Returns a stored value, or `fallback`.
 *
 * @param {string} key @param {any} [fallback] @returns {any}
 */
export function readStored(key, fallback = null) {
  try {
    return (
      JSON.parse(inMemory.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? fallback
    );
  } catch {
    return fallback;
  }
}

/** Stores a value. Null removes the key. @param {string} key @param {unknown} value */
export function writeStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    inMemory.delete(key);
  } catch {
    inMemory.set(key, JSON.stringify(value));
  }
}

/** Returns the keys that begin with `start`. @param {string} start */
export function storedKeys(start) {
  const keys = new Set(inMemory.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // Storage is blocked, so all that there is lies in memory.
  }
  return [...keys].filter((key) => key.startsWith(start));
}
