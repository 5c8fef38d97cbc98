/** Shows a wall's stream on a façade. */

import { say } from "../../shared/notices.js";
import { follow } from "../../shared/stream.js";

/** @import {Frame} from "./lamps.js" */

/**
 * @param {string} name @param {ReturnType<typeof import("./facade.js").createFacade>} facade
 * @param {{headers?: Record<string, string>, isAudible?: () => boolean, onEvent?: () => void}} [options]
 */
export function watchWall(name, facade, { headers, isAudible, onEvent } = {}) {
  /** @param {{now_ms: number, frames: Frame[]}} event */
  function show({ now_ms, frames }) {
    const offset = now_ms - performance.now();
    facade.play(frames, () => performance.now() + offset, isAudible?.() ?? false);
    onEvent?.();
  }
  const onRefused = () => say("This wall was removed, or has a new key.");
  return follow(`/walls/${encodeURIComponent(name)}/events`, show, { headers, onRefused });
}
