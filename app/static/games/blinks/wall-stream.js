/** Follows a wall. */

import { subscribe } from "../../shared/stream.js";

/** @import {Frame} from "./lamps.js" */

/** How often a queueing phone tells the server that it is still there. */
export const QUEUE_POLL_MS = 1000;
export const WALL_REMOVED = "This wall was removed.";
const DARK_FRAMES = [{ at_ms: 0, rows: [0, 0, 0] }];

/** Returns a wall's path in the API. @param {string} name */
export const wallPath = (name) => `/walls/${encodeURIComponent(name)}`;

/**
 * Shows a wall's frames on the lamps, and returns a function that stops that.
 *
 * @param {string} name
 * @param {ReturnType<typeof import("./lamp-display.js").createLampDisplay>} lamps
 * @param {object} options
 * @param {() => void} options.onRefused The wall is gone, or the key in `headers` is wrong.
 * @param {Record<string, string>} [options.headers]
 * @param {() => boolean} [options.isAudible] @param {() => void} [options.onEvent]
 */
export function watchWall(name, lamps, { onRefused, headers, isAudible, onEvent }) {
  /** @param {{now_ms: number, frames: Frame[]}} event */
  function show({ now_ms, frames }) {
    const offset = now_ms - performance.now();
    lamps.play(frames, () => performance.now() + offset, isAudible?.() ?? false);
    onEvent?.();
  }
  function darken() {
    lamps.play(DARK_FRAMES, () => 0, false);
    onRefused();
  }
  return subscribe(`${wallPath(name)}/events`, show, { headers, onRefused: darken });
}
