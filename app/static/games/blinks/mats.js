/**
 * Dance mats and gamepads. They differ wildly: an arrow may be a button, one end of an axis, or one
 * of eight values of a hat, and an axis may rest anywhere. So an arrow is learnt as "this input,
 * near this value", and a mat is known by its `id` and its place among devices of that `id`.
 */

import { toast } from "../../shared/notices.js";
import { recall, remember } from "../../shared/storage.js";
import { DIRECTIONS } from "./lamps.js";

/** @import {Direction} from "./lamps.js" */
/** @typedef {{button: number} | {axis: number, value: number, rest: number}} Signal */
/** @typedef {{id: string, twin: number, arrows: Record<Direction, Signal>}} Mat */

const POLL_MS = 8;
// A contact that opens for fewer polls than this is bouncing, not a foot that was lifted.
const POLLS_OPEN = 5;
// A hat's eight directions lie 2/7 apart, from -1 to 1, and it rests outside that range.
const HAT_STEP = 2 / 7;
const STANDARD_PAD = {
  up: { button: 12 },
  down: { button: 13 },
  left: { button: 14 },
  right: { button: 15 },
};

export function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return []; // Some browsers offer none over plain HTTP.
  }
}

/** @param {Gamepad} pad @param {Signal} signal */
export function isActive(pad, signal) {
  if ("button" in signal) return Boolean(pad.buttons[signal.button]?.pressed);
  const value = pad.axes[signal.axis] ?? signal.rest;
  const reach = Math.abs(signal.rest) > 1.1 ? HAT_STEP : Math.abs(signal.value - signal.rest);
  return Math.abs(value - signal.value) < reach / 2;
}

/** @param {Gamepad} pad */
export const twinNumber = (pad) =>
  connectedPads().filter((other) => other.id === pad.id && other.index < pad.index).length;

/** For each side, the slot of its device. A mat keeps its side when its twin is unplugged. @type {(number | undefined)[]} */
let slots = [];

/** @param {number} side @param {Mat} mat */
export function assignMat(side, mat) {
  /** @type {(Mat | null)[]} */
  const mats = recall("blinks:mats", [null, null]).map((/** @type {Mat | null} */ other) =>
    other?.id === mat.id && other.twin === mat.twin ? null : other,
  );
  mats[side - 1] = mat;
  remember("blinks:mats", mats);
  slots = [];
}

/** Without a set-up, gamepads of the standard layout play by their D-pads. @param {Gamepad[]} pads @returns {(Mat | null)[]} */
function knownMats(pads) {
  const standard = pads.filter((pad) => pad.mapping === "standard").slice(0, 2);
  return (
    recall("blinks:mats") ??
    standard.map((pad) => ({ id: pad.id, twin: twinNumber(pad), arrows: STANDARD_PAD }))
  );
}

/** @param {Gamepad[]} pads @param {(Mat | null)[]} mats */
function matchDevices(pads, mats) {
  for (const [side, slot] of slots.entries()) {
    if (slot === undefined || pads.some((pad) => pad.index === slot && pad.id === mats[side]?.id))
      continue;
    slots[side] = undefined;
    toast(`Player ${side + 1}’s mat is unplugged. Plug it back in, or use the keys.`);
  }
  for (const isExact of [true, false]) {
    for (const [side, mat] of mats.entries()) {
      const free = pads.filter((pad) => pad.id === mat?.id && !slots.includes(pad.index));
      slots[side] ??= free.find((pad) => !isExact || twinNumber(pad) === mat?.twin)?.index;
    }
  }
}

/** @param {import("./steps.js").OnStep} onStep */
export function watchMats(onStep) {
  /** For how many more polls each arrow must stay open. @type {Map<string, number>} */
  const settling = new Map();
  setInterval(() => {
    const pads = connectedPads();
    if (!pads.length && !slots.length) return;
    const mats = knownMats(pads);
    matchDevices(pads, mats);
    for (const [side, mat] of mats.entries()) {
      const pad = pads.find((each) => each.index === slots[side]);
      if (!pad || !mat) continue;
      for (const direction of DIRECTIONS) {
        const arrow = `${side} ${direction}`;
        const [isDown, left] = [isActive(pad, mat.arrows[direction]), settling.get(arrow) ?? 0];
        settling.set(arrow, isDown ? POLLS_OPEN : Math.max(0, left - 1));
        if (isDown && !left && !document.querySelector(":modal")) onStep(side + 1, direction);
      }
    }
  }, POLL_MS);
}
