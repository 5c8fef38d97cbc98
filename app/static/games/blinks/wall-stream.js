/** Follows a wall. */

import { setStatus } from "../../shared/messages.js";
import { subscribe } from "../../shared/stream.js";

/** @import {Frame} from "./lamps.js" */

/** How often a queueing phone tells the server that it is still there. */
export const QUEUE_POLL_MS = 1000;

/**
 * Shows a wall's frames on the lamps, and returns a function that stops that.
 *
 * @param {string} name
 * @param {ReturnType<typeof import("./lamp-display.js").createLampDisplay>} lamps
 * @param {{headers?: Record<string, string>, isAudible?: () => boolean, onEvent?: () => void}}
 *   [options]
 */
export function watchWall(name, lamps, { headers, isAudible, onEvent } = {}) {
  /** @param {{now_ms: number, frames: Frame[]}} event */
  function show({ now_ms, frames }) {
    const offset = now_ms - performance.now();
    lamps.play(frames, () => performance.now() + offset, isAudible?.() ?? false);
    onEvent?.();
  }
  const onRefused = () => setStatus("This wall was removed, or has a new key.");
  return subscribe(`/walls/${encodeURIComponent(name)}/events`, show, { headers, onRefused });
}
