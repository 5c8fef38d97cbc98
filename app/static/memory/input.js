/** Reads presses and releases of pads from the mouse, touch and the keyboard. */

import { find } from "../shared/dom.js";
import { keyLabel, learnKeyLabel } from "../shared/key-labels.js";
import { hasModifier, isForBoard } from "../shared/keyboard.js";
import { hasKeyboard } from "../shared/keyboard-presence.js";

/** @typedef {ReturnType<typeof watchPads>} PadInput */

// A screen reader's click has no length of its own.
const CLICK_MS = 200;

/**
 * Reports each press and release once. Times are the events' own, so a busy page cannot skew them.
 *
 * @param {HTMLElement[]} pads @param {() => string[]} codes Each pad's key, by position.
 * @param {(pad: number, time: number) => boolean} onDown Returns false to ignore the press.
 * @param {(pad: number, time: number) => void} onUp Not called for an ignored press.
 */
export function watchPads(pads, codes, onDown, onUp) {
  /** The held pads, by key code or pointer id. @type {Map<string | number, number>} */
  const held = new Map();

  /**
   * Reports a press, and tells whether it was taken.
   *
   * @param {string | number} source @param {number} pad @param {number} time
   */
  function press(source, pad, time) {
    release(source, time);
    // A second finger on a pad that is down is a new note.
    for (const [other, heldPad] of held) if (heldPad === pad) release(other, time);
    if (onDown(pad, time)) held.set(source, pad);
    return held.has(source);
  }

  /** @param {string | number} source @param {number} time */
  function release(source, time) {
    const pad = held.get(source);
    held.delete(source);
    if (pad !== undefined) onUp(pad, time);
  }

  /** Returns the pad that a key plays, or -1. @param {KeyboardEvent} event */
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
  return { press, release, isAnyPadDown: () => held.size > 0 };
}

/**
 * Writes each pad's key on it, and corrects that as the player's keys give the layout away.
 *
 * @param {HTMLElement[]} pads @param {() => string[]} codes
 * @returns {() => Promise<void>} Writes them again.
 */
export function labelPads(pads, codes) {
  async function write() {
    const labels = await Promise.all(codes().map(keyLabel));
    for (const [pad, label] of labels.entries()) {
      const key = find("kbd", pads[pad]);
      key.textContent = label;
      key.classList.toggle("long", label.length > 1);
      const { name = "" } = pads[pad].dataset;
      pads[pad].setAttribute("aria-label", hasKeyboard() ? `${name} ${label}` : name);
    }
  }
  addEventListener("keydown", (event) => learnKeyLabel(event) && write());
  // The first key may also be the first sign of a keyboard.
  addEventListener("keyup", write, { once: true });
  write();
  return write;
}
