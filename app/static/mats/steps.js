/** Reads steps from the keyboard and from the arrows on screen. */

import { findAll } from "../shared/dom.js";
import { vibrate } from "../shared/haptics.js";
import { hasModifier, isForBoard } from "../shared/keyboard.js";
import { DIRECTIONS } from "./directions.js";

/** @import {Direction} from "./directions.js" */
/**
 * @typedef {(side: number, direction: Direction) => boolean} OnStep Returns whether the step
 *   counted.
 */

const KEYS = ["KeyW", "KeyA", "KeyS", "KeyD", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];

/** @param {OnStep} onStep */
export function watchSteps(onStep) {
  addEventListener("keydown", (event) => {
    const index = KEYS.indexOf(event.code);
    if (index < 0 || hasModifier(event) || !isForBoard(event)) return;
    event.preventDefault();
    const [side, direction] = [index < 4 ? 1 : 2, DIRECTIONS[index % 4]];
    if (event.repeat || !onStep(side, direction)) return;
    // A window that is still lit cannot show a second step, so its arrow goes down with the key.
    const arrows = findAll(`.arrows:not([hidden]) [data-step=${direction}]`);
    const arrow = arrows[side - 1] ?? arrows[0];
    arrow?.classList.add("held");
    const lift = () => arrow?.classList.remove("held");
    addEventListener("keyup", lift, { once: true });
  });
  for (const button of findAll("[data-step]")) {
    const side = Number(button.parentElement?.dataset.seat);
    const step = () => onStep(side, /** @type {Direction} */ (button.dataset.step));
    button.addEventListener("pointerdown", (event) => {
      if (!event.button && step()) vibrate("tap");
    });
    button.addEventListener("click", (event) => event.detail || step());
  }
}
