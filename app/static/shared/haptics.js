/** Short vibrations, on the phones that have them. The player can switch them off. */

import { readStored } from "./storage.js";

export const HAPTICS_KEY = "haptics";

/** Milliseconds on, off, on, and so on. */
const PATTERNS = {
  tap: [8],
  bump: [25],
  mistake: [60, 40, 60],
  win: [30, 50, 30, 50, 90],
};

/** Desktop Chrome has `vibrate` too, with nothing behind it. Safari has none. */
export const canVibrate = () => "vibrate" in navigator && matchMedia("(pointer: coarse)").matches;

/** Vibrates, if the device can and the player has not said no. @param {keyof typeof PATTERNS} kind */
export function vibrate(kind) {
  // Before the first touch, the browser refuses and logs an error.
  if (!canVibrate() || navigator.userActivation?.hasBeenActive === false) return;
  if (readStored(HAPTICS_KEY, true)) navigator.vibrate(PATTERNS[kind]);
}
