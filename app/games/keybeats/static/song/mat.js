/** Plays the six lanes with a dance mat's four arrows, or a gamepad's cross. */

import { watchMats } from "#mats/mats.js";
import { setUpMatDialog } from "#mats/setup-dialog.js";

/** An arrow with two lanes plays the one whose note is nearer. */
const LANES = { left: [0, 1], down: [2], up: [3], right: [4, 5] };

/**
 * @param {import("#memory/input.js").PadInput} input
 * @param {(pads: number[]) => number | undefined} choose Gives nothing unless the pads are in use.
 * @param {() => void} onStart
 */
export function startMats(input, choose, onStart) {
  /** @type {Map<string, [number, keyof typeof LANES]>} */
  const down = new Map();
  setUpMatDialog();
  watchMats(
    (side, direction) => {
      const [pad, source] = [choose(LANES[direction]), `mat ${side} ${direction}`];
      document.querySelector(".highway")?.classList.add("with-mat");
      if (pad === undefined) {
        if (direction === "up") onStart();
        return false;
      }
      down.set(source, [side, direction]);
      return input.press(source, pad, performance.now());
    },
    (sides) => {
      for (const [source, arrow] of down) {
        if (sides.isDown(...arrow)) continue;
        down.delete(source);
        input.release(source, performance.now());
      }
    },
  );
}
