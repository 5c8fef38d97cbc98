/** Keeps the screen on, where the browser allows it. Plain HTTP has no wake lock. */

/** @type {WakeLockSentinel | null} */
let lock = null;
let isAsking = false;

export const isKeptAwake = () => lock !== null && !lock.released;

/** Asks now, when the page is shown again, and at each touch: Safari grants it only after one. */
export function keepAwake() {
  async function ask() {
    if (isKeptAwake() || isAsking || document.hidden) return;
    isAsking = true;
    lock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
    isAsking = false;
  }
  for (const type of ["visibilitychange", "click", "keydown"]) document.addEventListener(type, ask);
  ask();
}
