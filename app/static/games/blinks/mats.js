/**
 * Reads steps from dance mats and gamepads.
 *
 * Devices differ widely: an arrow may be a button, one end of an axis, or one
 * of eight values of a hat, and an axis may rest anywhere. So an arrow is learnt as "this input,
 * near this value", and a mat is known by its `id` and its place among devices of that `id`.
 */

import { toast } from "../../shared/messages.js";
import { readStored, writeStored } from "../../shared/storage.js";
import { DIRECTIONS } from "./lamps.js";

/** @import {Direction} from "./lamps.js" */
/** @typedef {{button: number} | {axis: number, value: number, rest: number}} MatInput */
/** @typedef {{id: string, twin: number, arrows: Record<Direction, MatInput>}} Mat */

const POLL_MS = 8;
// A contact that opens for fewer polls than this is bouncing, not a foot that was lifted.
const DEBOUNCE_POLLS = 5;
// A hat's eight directions lie 2/7 apart, from -1 to 1, and it rests outside that range.
const HAT_STEP = 2 / 7;
const STANDARD_PAD = {
  up: { button: 12 },
  down: { button: 13 },
  left: { button: 14 },
  right: { button: 15 },
};

/** Returns the gamepads that are plugged in. */
export function connectedGamepads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return []; // Some browsers offer none over plain HTTP.
  }
}

/** Tells whether an input is pressed. @param {Gamepad} pad @param {MatInput} input */
export function isActive(pad, input) {
  if ("button" in input) return Boolean(pad.buttons[input.button]?.pressed);
  const value = pad.axes[input.axis] ?? input.rest;
  const spacing = Math.abs(input.rest) > 1.1 ? HAT_STEP : Math.abs(input.value - input.rest);
  return Math.abs(value - input.value) < spacing / 2;
}

/**
 * Returns a device's place among those with the same `id`. It is stored as `twin`.
 *
 * @param {Gamepad} pad
 */
export const indexAmongSameId = (pad) =>
  connectedGamepads().filter((other) => other.id === pad.id && other.index < pad.index).length;

/**
 * Each side's `Gamepad.index`. A mat keeps its side when an identical one is unplugged.
 *
 * @type {(number | undefined)[]}
 */
let deviceIndexes = [];

/**
 * Stores a mat as a side's, and takes it from the other side.
 *
 * @param {number} side @param {Mat} mat
 */
export function assignMat(side, mat) {
  /** @type {(Mat | null)[]} */
  const mats = readStored("blinks:mats", [null, null]).map((/** @type {Mat | null} */ other) =>
    other?.id === mat.id && other.twin === mat.twin ? null : other,
  );
  mats[side - 1] = mat;
  writeStored("blinks:mats", mats);
  deviceIndexes = [];
}

/**
 * Returns each side's mat. Without a set-up, these are standard gamepads' D-pads.
 *
 * @param {Gamepad[]} pads @returns {(Mat | null)[]}
 */
function knownMats(pads) {
  const standard = pads.filter((pad) => pad.mapping === "standard").slice(0, 2);
  return (
    readStored("blinks:mats") ??
    standard.map((pad) => ({ id: pad.id, twin: indexAmongSameId(pad), arrows: STANDARD_PAD }))
  );
}

/**
 * Finds each side's device, and reports one that was unplugged.
 *
 * @param {Gamepad[]} pads @param {(Mat | null)[]} mats
 */
function matchDevices(pads, mats) {
  for (const [side, index] of deviceIndexes.entries()) {
    if (index === undefined || pads.some((pad) => pad.index === index && pad.id === mats[side]?.id))
      continue;
    deviceIndexes[side] = undefined;
    toast(`Player ${side + 1}’s mat is unplugged. Plug it back in, or use the keys.`);
  }
  for (const isExact of [true, false]) {
    for (const [side, mat] of mats.entries()) {
      const free = pads.filter((pad) => pad.id === mat?.id && !deviceIndexes.includes(pad.index));
      deviceIndexes[side] ??= free.find(
        (pad) => !isExact || indexAmongSameId(pad) === mat?.twin,
      )?.index;
    }
  }
}

/** Polls the mats, and reports each step once. @param {import("./steps.js").OnStep} onStep */
export function watchMats(onStep) {
  /** For how many more polls each arrow must stay open. @type {Map<string, number>} */
  const debounce = new Map();
  setInterval(() => {
    const pads = connectedGamepads();
    if (!pads.length && !deviceIndexes.length) return;
    const mats = knownMats(pads);
    matchDevices(pads, mats);
    for (const [side, mat] of mats.entries()) {
      const pad = pads.find((each) => each.index === deviceIndexes[side]);
      if (!pad || !mat) continue;
      for (const direction of DIRECTIONS) {
        const arrow = `${side} ${direction}`;
        const [isDown, pollsLeft] = [
          isActive(pad, mat.arrows[direction]),
          debounce.get(arrow) ?? 0,
        ];
        debounce.set(arrow, isDown ? DEBOUNCE_POLLS : Math.max(0, pollsLeft - 1));
        if (isDown && !pollsLeft && !document.querySelector(":modal")) onStep(side + 1, direction);
      }
    }
  }, POLL_MS);
}
