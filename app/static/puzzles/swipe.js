/** Reads swipes and taps, by finger, pen or mouse. */

/** @import {Direction} from "./grid.js" */

const SWIPE_PIXELS = 18;
// A swipe begins as an arc. It counts early only when one axis clearly leads.
const AXIS_RATIO = 1.5;
// The rules are left alone too, so that a finger can scroll them.
const CONTROLS = "a, button, input, label, select, textarea, summary, dialog, .how";

/** @param {Event} event */
const isOnControl = ({ target }) => target instanceof Element && Boolean(target.closest(CONTROLS));

/**
 * Reports a swipe as soon as its direction is clear, and a touch that ends without one as a tap.
 * Each finger is tracked separately, so overlapping touches all count.
 *
 * Touches on `surface` never scroll or go Back, and raise no `click`, unless they are on a control.
 *
 * @param {HTMLElement} surface
 * @param {(direction: Direction, start: PointerEvent) => void} onSwipe
 * @param {(start: PointerEvent) => void} [onTap]
 */
export function watchSwipes(surface, onSwipe, onTap) {
  /** @type {Map<number, PointerEvent>} */
  const starts = new Map();

  /** @param {PointerEvent} event */
  function track(event) {
    const start = starts.get(event.pointerId);
    if (!start) return;
    const lifted = event.type === "pointerup";
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    const direction = directionOf(x, y, lifted ? 1 : AXIS_RATIO);
    if (direction || lifted) starts.delete(event.pointerId);
    if (direction) onSwipe(direction, start);
    else if (lifted) onTap?.(start);
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button === 0 && !isOnControl(event)) starts.set(event.pointerId, event);
  });
  addEventListener("pointermove", track);
  addEventListener("pointerup", track);
  addEventListener("pointercancel", (event) => starts.delete(event.pointerId));
  // Safari's swipe from the screen's edge ignores `touch-action`, and only this stops it.
  surface.addEventListener(
    "touchstart",
    (event) => event.cancelable && !isOnControl(event) && event.preventDefault(),
    { passive: false },
  );
}

/** @param {number} x @param {number} y @param {number} ratio @returns {Direction | null} */
function directionOf(x, y, ratio) {
  const [across, along] = [Math.abs(x), Math.abs(y)];
  if (across >= Math.max(SWIPE_PIXELS, along * ratio)) return x > 0 ? "right" : "left";
  if (along >= Math.max(SWIPE_PIXELS, across * ratio)) return y > 0 ? "down" : "up";
  return null;
}
