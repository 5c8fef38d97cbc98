/** Reads a gamepad that has the standard mapping. No DOM. The bridge's `gamepad.py` does the same. */

import { ArrowReader } from "./arrows.js";

/** @import {Direction} from "./directions.js" */
/** @typedef {Direction | keyof typeof BUTTONS} ButtonName */

/** Named as on an Xbox pad: A is the lowest of the four, and B the right one. */
const BUTTONS = { a: 0, b: 1, x: 2, y: 3, l: 4, r: 5, select: 8, start: 9 };
const CROSS = {
  up: { button: 12 },
  down: { button: 13 },
  left: { button: 14 },
  right: { button: 15 },
};
// The gap between these keeps a trembling thumb from counting twice.
const STICK_PUSHED = 0.6;
const STICK_LET_GO = 0.35;

export class StandardPad {
  #cross = new ArrowReader(CROSS);
  /** @type {Direction | null} */
  #stick = null;
  /** An axis that has never rested in the middle is no stick. */
  #wasCentred = false;
  /** @type {ButtonName[]} */
  #buttons = [];

  /** @param {ButtonName} name */
  isDown(name) {
    const isOnCross = name in CROSS && this.#cross.isDown(/** @type {Direction} */ (name));
    return isOnCross || name === this.#stick || this.#buttons.includes(name);
  }

  /** Returns the ways that the cross or the left stick have gone since the last poll. @param {Gamepad} pad */
  steps(pad) {
    const before = this.#stick;
    this.#stick = this.#readStick(pad);
    const steps = this.#cross.steps(pad);
    // Some pads report their cross as a stick too.
    const isNew = this.#stick !== before && this.#stick && !this.#cross.isDown(this.#stick);
    return isNew && this.#stick ? [...steps, this.#stick] : steps;
  }

  /** Returns those ways, and the buttons that have gone down. @param {Gamepad} pad */
  presses(pad) {
    const before = this.#buttons;
    this.#buttons = Object.entries(BUTTONS).flatMap(([name, at]) =>
      pad.buttons[at]?.pressed ? [/** @type {ButtonName} */ (name)] : [],
    );
    return [...this.steps(pad), ...this.#buttons.filter((name) => !before.includes(name))];
  }

  /** @param {Gamepad} pad @returns {Direction | null} */
  #readStick({ axes: [x = 0, y = 0] }) {
    const pushes = { up: -y, left: -x, down: y, right: x };
    if (this.#stick && pushes[this.#stick] > STICK_LET_GO) return this.#stick;
    const strongest = Math.max(Math.abs(x), Math.abs(y));
    this.#wasCentred ||= strongest < STICK_LET_GO;
    if (!this.#wasCentred || strongest < STICK_PUSHED) return null;
    if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
    return y < 0 ? "up" : "down";
  }
}
