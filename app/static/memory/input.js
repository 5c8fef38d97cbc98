/** Pads under mouse, finger and key. A pad is down from its press to its release, once. */

import { hasModifier, isForBoard, keyLabel } from "../shared/keyboard.js";

// A screen reader's click has no length of its own.
const CLICK_MS = 200;

/**
 * Times are the events' own, so that a busy page does not bend them.
 *
 * @param {HTMLElement[]} pads @param {() => string[]} codes Each pad's key, by position.
 * @param {(pad: number, time: number) => boolean} onDown False if the press is not taken.
 * @param {(pad: number, time: number) => void} onUp Only for presses that were taken.
 */
export function watchPads(pads, codes, onDown, onUp) {
  /** By key code or pointer id. @type {Map<string | number, number>} */
  const held = new Map();

  /** @param {string | number} source @param {number} pad @param {number} time */
  function press(source, pad, time) {
    release(source, time);
    // A second finger on a pad that is down is a new note.
    for (const [other, its] of held) if (its === pad) release(other, time);
    if (onDown(pad, time)) held.set(source, pad);
  }

  /** @param {string | number} source @param {number} time */
  function release(source, time) {
    const pad = held.get(source);
    held.delete(source);
    if (pad !== undefined) onUp(pad, time);
  }

  /** @param {KeyboardEvent} event */
  function padOf({ code, target }) {
    const bound = codes().indexOf(code);
    if (bound >= 0 || !["Space", "Enter"].includes(code)) return bound;
    return pads.indexOf(/** @type {HTMLElement} */ (target));
  }

  for (const [pad, button] of pads.entries()) {
    button.addEventListener("pointerdown", (event) => {
      if (event.button === 0) press(event.pointerId, pad, event.timeStamp);
    });
    button.addEventListener("mousedown", (event) => event.preventDefault()); // It takes no focus.
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("click", (event) => {
      if (event.detail || /** @type {PointerEvent} */ (event).pointerType) return;
      press("click", pad, event.timeStamp);
      setTimeout(() => release("click", event.timeStamp + CLICK_MS), CLICK_MS);
    });
  }
  addEventListener("pointerup", (event) => release(event.pointerId, event.timeStamp));
  addEventListener("pointercancel", (event) => release(event.pointerId, event.timeStamp));
  addEventListener("keydown", (event) => {
    const pad = padOf(event);
    if (pad < 0 || hasModifier(event) || !isForBoard(event)) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, pad, event.timeStamp);
  });
  addEventListener("keyup", (event) => {
    if (padOf(event) >= 0 && isForBoard(event)) event.preventDefault(); // Or Space would click.
    release(event.code, event.timeStamp);
  });
  addEventListener("blur", (event) => {
    for (const source of [...held.keys()]) release(source, event.timeStamp);
  });
  return { isAnyPadDown: () => held.size > 0 };
}

/** Writes each pad's key on it. @param {HTMLElement[]} pads @param {string[]} codes */
export async function labelPads(pads, codes) {
  const labels = await Promise.all(codes.map(keyLabel));
  for (const [pad, label] of labels.entries()) {
    pads[pad].querySelector("kbd")?.replaceChildren(label);
    pads[pad].setAttribute("aria-label", `${pads[pad].dataset.name} ${label}`);
  }
  return labels;
}
