/**
 * Gives each side a dance mat or a gamepad, as they come and go, and reports their steps.
 *
 * A mat is known by its `id` and its place among devices of that `id`.
 */

import { t } from "../shared/i18n.js";
import { toast } from "../shared/messages.js";
import { pageData } from "../shared/page.js";
import { readStored, writeStored } from "../shared/storage.js";
import { ArrowReader } from "./arrows.js";
import { StandardPad } from "./standard-pad.js";

/** @typedef {{id: string, twin: number, arrows: import("./arrows.js").Arrows}} Mat */
/** @typedef {{id: string, index: number, reader: ArrowReader | StandardPad, isMat: boolean}} Holder */

export const POLL_MS = 8;

let isWatching = false;
/** Tells whether gamepads are at work on the page's controls, and so take no steps. */
let areCrossesLent = () => false;

/** Tells whether this page reads steps, which then include those of gamepads. */
export const areMatsWatched = () => isWatching;

/** @param {() => boolean} when */
export function lendCrosses(when) {
  areCrossesLent = when;
}

const storageKey = () => `${pageData().game}:mats`;

/** Returns the gamepads that are plugged in. */
export function connectedGamepads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return []; // Some browsers offer none over plain HTTP.
  }
}

/**
 * Returns a device's place among those with the same `id`. It is stored as `twin`.
 *
 * @param {Gamepad} pad
 */
export const indexAmongSameId = (pad) =>
  connectedGamepads().filter((other) => other.id === pad.id && other.index < pad.index).length;

/** @returns {(Mat | null)[]} */
const storedMats = () => readStored(storageKey(), [null, null]);

/** Tells whether a device was learnt as a mat, though it may pass for a gamepad. @param {Gamepad} pad */
export const isSetUpAsMat = (pad) => storedMats().some((mat) => mat?.id === pad.id);

/**
 * Stores a mat as a side's, and takes it from the other side.
 *
 * @param {number} side @param {Mat} mat
 */
export function assignMat(side, mat) {
  const mats = storedMats().map((other) =>
    other?.id === mat.id && other.twin === mat.twin ? null : other,
  );
  mats[side - 1] = mat;
  writeStored(storageKey(), mats);
}

/** Each side's device. One keeps its side when another is unplugged. */
class Sides {
  /** @type {(Holder | null)[]} */
  #holders = [null, null];
  /** The set-up that the holders come from, as JSON. */
  #setUp = "";

  /** Returns the steps since the last poll, each with its side. @param {Gamepad[]} pads */
  poll(pads) {
    this.#dropUnplugged(pads);
    if (pads.length) this.#assign(pads, storedMats());
    return this.#holders.flatMap((holder, at) => {
      const pad = pads.find((each) => each.index === holder?.index);
      const steps = holder && pad ? holder.reader.steps(pad) : [];
      if (steps.length && !holder?.isMat && areCrossesLent()) return [];
      return steps.map((direction) => ({ side: at + 1, direction }));
    });
  }

  /** @param {number} side @param {keyof import("./arrows.js").Arrows} direction */
  isDown(side, direction) {
    return this.#holders[side - 1]?.reader.isDown(direction) ?? false;
  }

  /** @param {Gamepad[]} pads */
  #dropUnplugged(pads) {
    for (const [at, holder] of this.#holders.entries()) {
      if (!holder || pads.some((pad) => pad.index === holder.index && pad.id === holder.id))
        continue;
      this.#holders[at] = null;
      const number = at + 1;
      toast(
        holder.isMat
          ? t("Player {number}’s mat is unplugged. Plug it back in, or use the keys.", { number })
          : t("Player {number}’s gamepad is unplugged. Plug it back in, or use the keys.", {
              number,
            }),
      );
    }
  }

  /**
   * Gives each side its own mat, or else a standard gamepad's cross and stick.
   *
   * @param {Gamepad[]} pads @param {(Mat | null)[]} mats
   */
  #assign(pads, mats) {
    const setUp = JSON.stringify(mats);
    if (setUp !== this.#setUp) [this.#holders, this.#setUp] = [[null, null], setUp];
    const holders = this.#holders;
    const unheld = () => pads.filter((pad) => holders.every((each) => each?.index !== pad.index));
    for (const isExact of [true, false]) {
      for (const [at, mat] of mats.entries()) {
        if (!mat || holders[at]?.isMat) continue;
        const pad = unheld().find(
          (each) => each.id === mat.id && (!isExact || indexAmongSameId(each) === mat.twin),
        );
        if (pad) this.#hold(at, pad, mat);
      }
    }
    // Browsers show a mat only once it is stepped on, so its side is the last to be given away.
    for (const at of mats[0] && !mats[1] ? [1, 0] : [0, 1]) {
      const pad = holders[at] ? null : unheld().find((each) => each.mapping === "standard");
      if (pad) this.#hold(at, pad, null);
    }
  }

  /** @param {number} at @param {Gamepad} pad @param {Mat | null} mat */
  #hold(at, { id, index }, mat) {
    const reader = mat ? new ArrowReader(mat.arrows) : new StandardPad();
    this.#holders[at] = { id, index, reader, isMat: Boolean(mat) };
  }
}

/**
 * Polls the mats, and reports each step once.
 *
 * @param {import("./steps.js").OnStep} onStep
 * @param {(sides: Sides) => void} [onPolled] For a game that wants to know when a foot lifts.
 */
export function watchMats(onStep, onPolled) {
  const sides = new Sides();
  isWatching = true;
  setInterval(() => {
    for (const { side, direction } of sides.poll(connectedGamepads())) {
      if (!document.querySelector(":modal")) onStep(side, direction);
    }
    onPolled?.(sides);
  }, POLL_MS);
}
