/**
 * Turns a mat's readings into steps. No DOM. The bridge's `mats/arrows.py` does the same.
 *
 * Devices differ widely: an arrow may be a button, one end of an axis, or one of eight values of a
 * hat, and an axis may rest anywhere. So an arrow is learnt as "this input, near this value".
 */

import { DIRECTIONS } from "./directions.js";

/** @import {Direction} from "./directions.js" */
/** @typedef {{axis: number, value: number, rest: number}} AxisInput */
/** @typedef {{button: number} | AxisInput} MatInput */
/** @typedef {Record<Direction, MatInput>} Arrows */

// A contact that opens for fewer polls than this is bouncing, not a foot that was lifted.
const DEBOUNCE_POLLS = 5;
// A hat's eight directions lie 2/7 apart, from -1 to 1, and it rests outside that range.
const HAT_STEP = 2 / 7;
const ONE_COUNT = 2 / 255;
const TOLERANCE = ONE_COUNT / 4;
/** @type {Direction[][]} */
const OPPOSITES = [
  ["up", "down"],
  ["left", "right"],
];

/** Tells whether a value lies outside an axis' range, as a hat's rest does. @param {number} value */
export const isHatRest = (value) => Math.abs(value) > 1.1;

/** Returns a hat's direction from 0, up, clockwise to 7, or else NaN. @param {number} value */
function hatDirection(value) {
  const steps = (value + 1) / HAT_STEP;
  const isExact = !isHatRest(value) && Math.abs(steps - Math.round(steps)) < 0.25;
  return isExact ? Math.round(steps) : Number.NaN;
}

/** Tells whether an input is two arrows of a hat at once. @param {MatInput} input */
export const isDiagonal = (input) =>
  "axis" in input && isHatRest(input.rest) && hatDirection(input.value) % 2 === 1;

/**
 * Tells whether an input is pressed. A hat's diagonal presses both its neighbours.
 *
 * @param {Gamepad} pad @param {MatInput} input
 */
export function isActive(pad, input) {
  if ("button" in input) return Boolean(pad.buttons[input.button]?.pressed);
  const value = pad.axes[input.axis] ?? input.rest;
  if (!isHatRest(input.rest))
    return Math.abs(value - input.value) < Math.abs(input.value - input.rest) / 2;
  const apart = Math.abs(hatDirection(value) - hatDirection(input.value));
  return apart <= 1 || apart === 7 || Math.abs(value - input.value) < HAT_STEP / 4;
}

/**
 * Two arrows on one axis or hat, which has no proper way to say that both are down.
 *
 * Some mats swing straight to the newer arrow, and back when it is released. Some rest at 127 of
 * 255, and report 128 for both. The others report rest, which looks just like a lifted foot.
 */
class OppositeArrows {
  #pair;
  #input;
  /** @type {Direction[]} */
  #held = [];
  #wereBothDown = false;
  #restsExactly = false;
  #isAnalogue = false;

  /** @param {Direction[]} pair @param {AxisInput} input The first one's. */
  constructor(pair, input) {
    this.#pair = pair;
    this.#input = input;
  }

  /**
   * Returns which of the two are stood on, given which the device reports.
   *
   * @param {Direction[]} active @param {Gamepad} pad
   */
  down(active, pad) {
    if (this.#showsBoth(pad)) {
      this.#wereBothDown = true;
      return this.#pair;
    }
    const reported = this.#pair.filter((way) => active.includes(way));
    if (!reported.length || !this.#held.length || this.#wereBothDown) this.#held = reported;
    this.#wereBothDown = false;
    return [...this.#held, ...reported];
  }

  /** @param {Gamepad} pad */
  #showsBoth(pad) {
    const { axis, rest } = this.#input;
    const position = pad.axes[axis] ?? rest;
    const offset = Math.abs(position - rest);
    if (offset > 2 * ONE_COUNT) {
      // A stick can come to rest anywhere near its middle, which then means nothing.
      this.#isAnalogue ||= Math.abs(position) < 1 - 2 * ONE_COUNT;
      return false;
    }
    const isOneOff = Math.abs(offset - ONE_COUNT) < TOLERANCE;
    if (isOneOff && this.#held.length && this.#restsExactly && !this.#isAnalogue) return true;
    this.#restsExactly = offset < TOLERANCE;
    return false;
  }
}

export class ArrowReader {
  #arrows;
  #opposites;
  /** For how many more polls each arrow must stay open. */
  #pollsLeft = { up: 0, left: 0, down: 0, right: 0 };

  /** @param {Arrows} arrows */
  constructor(arrows) {
    this.#arrows = arrows;
    this.#opposites = OPPOSITES.flatMap((pair) => {
      const [one, other] = pair.map((way) => arrows[way]);
      const isShared = "axis" in one && "axis" in other && one.axis === other.axis;
      return isShared ? [new OppositeArrows(pair, one)] : [];
    });
  }

  /** Tells whether an arrow is still down. @param {keyof Arrows} way */
  isDown(way) {
    return this.#pollsLeft[way] > 0;
  }

  /** Returns the arrows that have been stepped on since the last poll. @param {Gamepad} pad */
  steps(pad) {
    const active = DIRECTIONS.filter((way) => isActive(pad, this.#arrows[way]));
    const down = [...active, ...this.#opposites.flatMap((each) => each.down(active, pad))];
    return DIRECTIONS.filter((way) => {
      const [isDown, pollsLeft] = [down.includes(way), this.#pollsLeft[way]];
      this.#pollsLeft[way] = isDown ? DEBOUNCE_POLLS : Math.max(0, pollsLeft - 1);
      return isDown && !pollsLeft;
    });
  }
}
