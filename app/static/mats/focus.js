/** Moves the focus by direction, and works the focused control, for a player with no pointer. */

import { findAll, prefersReducedMotion } from "../shared/dom.js";

/** @import {Direction} from "./directions.js" */

const CONTROLS = "a[href], button, input, select, summary, textarea";
/** A control that is off to the side counts as this many times as far away. */
const SIDEWAYS_COST = 3;
const SCROLL_SHARE = 0.4;

/** Tells whether an element can be seen and pressed. @param {Element} element */
export function isUsable(element) {
  if (element.matches(":disabled, .skip") || element.closest("[inert]")) return false;
  if (element.parentElement?.closest("details:not([open])") && !element.matches("summary"))
    return false;
  return element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";
}

/** @param {ParentNode} root */
export const controlsIn = (root) => findAll(CONTROLS, root).filter(isUsable);

/** Returns the one of `controls` that has the focus. @param {HTMLElement[]} controls */
export const focusedAmong = (controls) => controls.find((each) => each === document.activeElement);

/** @param {HTMLElement} [control] */
export function focusOn(control) {
  control?.focus({ preventScroll: true });
  control?.scrollIntoView({ block: "nearest" });
}

/**
 * Returns the nearest control in a direction, if there is one.
 *
 * @param {HTMLElement} from @param {Direction} direction @param {HTMLElement[]} controls
 */
export function findNeighbour(from, direction, controls) {
  const isLevel = direction === "left" || direction === "right";
  const sign = direction === "left" || direction === "up" ? -1 : 1;
  /** Returns where an element begins and ends, along the way and across it. @param {Element} element */
  function measure(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [along, across] = isLevel
      ? [
          [left, right],
          [top, bottom],
        ]
      : [
          [top, bottom],
          [left, right],
        ];
    const [near, far] = along.map((edge) => sign * edge).sort((one, other) => one - other);
    return { near, far, low: across[0], high: across[1] };
  }
  const own = measure(from);
  const ahead = controls.flatMap((control) => {
    const { near, far, low, high } = measure(control);
    if (near <= (own.near + own.far) / 2 || far <= own.far) return [];
    const gap = Math.max(0, low - own.high, own.low - high);
    const offCentre = Math.abs(low + high - own.low - own.high) / 2;
    return [{ control, cost: Math.max(0, near - own.far) + SIDEWAYS_COST * gap + offCentre / 4 }];
  });
  return ahead.sort((one, other) => one.cost - other.cost)[0]?.control;
}

/** Scrolls on to what has no control, such as a long list. @param {Element | null} dialog @param {Direction} direction */
export function scrollOn(dialog, direction) {
  const top = { up: -1, down: 1, left: 0, right: 0 }[direction] * SCROLL_SHARE * innerHeight;
  (dialog ?? window).scrollBy({ top, behavior: prefersReducedMotion() ? "auto" : "smooth" });
}

/** Changes a slider, a number or a list. False for other controls. @param {HTMLElement} control @param {number} steps */
export function adjust(control, steps) {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + steps + control.length) % control.length;
  } else if (control instanceof HTMLInputElement && ["range", "number"].includes(control.type)) {
    control.stepUp(steps);
  } else return false;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** Closes a dialog as Escape does, so that one which must be answered stays. @param {HTMLDialogElement} dialog */
export function dismiss(dialog) {
  if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
}
