/** Tells apart the ways to press a pipe: plainly, to turn it back, and for long. */

import { hasModifier, isForBoard, shortcutOf } from "#shared/keyboard.js";

const LONG_PRESS_MS = 450;
/** A pointer that is lifted further away than this has changed its mind. */
const SLIP_PIXELS = 40;

/**
 * Reports presses on the tray's cells. A plain one counts on release, since it may become long.
 *
 * @param {HTMLElement} tray
 * @param {(cell: number, isBack: boolean) => void} onTurn @param {(cell: number) => void} onHold
 */
export function watchPresses(tray, onTurn, onHold) {
  /** By pointer. @type {Map<number, {cell: number, start: PointerEvent, timer: number}>} */
  const presses = new Map();

  /** @param {Event} event */
  const cellOf = ({ target }) =>
    [...tray.children].findIndex((cell) => cell.contains(/** @type {Node} */ (target)));

  /** @param {PointerEvent} event */
  function end({ pointerId, type, clientX, clientY }) {
    const press = presses.get(pointerId);
    if (!press) return;
    presses.delete(pointerId);
    clearTimeout(press.timer);
    const slip = Math.hypot(clientX - press.start.clientX, clientY - press.start.clientY);
    if (type === "pointerup" && slip < SLIP_PIXELS) onTurn(press.cell, false);
  }

  tray.addEventListener("pointerdown", (start) => {
    const cell = cellOf(start);
    if (cell < 0) return;
    // Control and a click is a Mac's right click.
    if (start.button === 2 || start.shiftKey || start.ctrlKey) return onTurn(cell, true);
    if (start.button) return;
    const hold = () => presses.delete(start.pointerId) && onHold(cell);
    presses.set(start.pointerId, { cell, start, timer: setTimeout(hold, LONG_PRESS_MS) });
  });
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);
  tray.addEventListener("contextmenu", (event) => event.preventDefault());
  // Space, Enter and screen readers click with no pointer.
  tray.addEventListener("click", (event) => {
    if (!event.detail && cellOf(event) >= 0) onTurn(cellOf(event), event.shiftKey);
  });
  tray.addEventListener("keydown", (event) => {
    const isMark = shortcutOf(event) === "m" && !event.repeat && !hasModifier(event);
    if (isMark && isForBoard(event)) onHold(cellOf(event));
  });
}
