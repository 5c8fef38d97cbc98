/** Calls a queueing phone's player. An iPhone does not vibrate, so a call is seen and heard too. */

import { melody, playSound } from "../shared/audio.js";
import { find, setText } from "../shared/dom.js";
import { HAPTICS_KEY } from "../shared/haptics.js";
import { readStored } from "../shared/storage.js";

const CALL = melody([784, 1047, 1319, 784, 1047, 1319], "square", 0.16);
const NEXT = melody([659, 880], "triangle", 0.3);
const CALL_VIBRATION = [200, 80, 200, 80, 200];
const NEXT_VIBRATION = [80];
// It is gone before the first blink.
const SHOWN_MS = 2600;

let timer = 0;

/** @param {number[]} pattern */
function vibrate(pattern) {
  if (!readStored(HAPTICS_KEY, true)) return;
  // Browsers refuse, with an error, to vibrate for a page that has not been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/** @param {string} line What the player is to do. */
export function callToSeat(line) {
  setText(find("#call span"), line);
  find("#call").hidden = false;
  clearTimeout(timer);
  timer = setTimeout(endCall, SHOWN_MS);
  playSound(CALL, 0.9);
  vibrate(CALL_VIBRATION);
}

export function endCall() {
  find("#call").hidden = true;
}

export function signalNext() {
  playSound(NEXT, 0.35);
  vibrate(NEXT_VIBRATION);
}
