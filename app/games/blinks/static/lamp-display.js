/** Draws and sounds the 24 lamps, from the same frames that a real wall gets. */

import { DIRECTIONS } from "#mats/directions.js";
import { melody, playSound, tone } from "#shared/audio.js";
import { findAll } from "#shared/dom.js";
import { ALL_LAMPS, arrowMask, LAMP_ON_MS, LIFE_LAMPS, maskOf } from "./lamps.js";

/** @import {Direction, Frame} from "./lamps.js" */

const PITCHES_HZ = { up: 659, left: 392, down: 330, right: 523 };
const BLINK = melody([880, 1319], "sine", 0.18);
const LIFE_LOST = melody([196, 131], "sawtooth", 0.14);
const TICK_MS = 8;

/** @param {HTMLElement} root */
export function createLampDisplay(root) {
  const elements = findAll(".lamp", root);
  /** @type {Frame[]} */
  let frames = [];
  let now = () => 0;
  let isAudible = false;
  let shown = 0;
  let timer = 0;
  /** For each lamp lit by `flash`, when it goes out. @type {Map<number, number>} */
  const flashes = new Map();

  /** Sounds the change from the lamps shown to `mask`. @param {number} mask */
  function soundChange(mask) {
    if (mask === ALL_LAMPS) return playSound(BLINK, 0.25);
    if (shown === ALL_LAMPS) return;
    if (shown & ~mask & LIFE_LAMPS) return playSound(LIFE_LOST, 0.45);
    const newlyLit = DIRECTIONS.filter(
      (direction) => mask & ~shown & (arrowMask(1, direction) | arrowMask(2, direction)),
    );
    for (const direction of newlyLit)
      playSound(tone(PITCHES_HZ[direction], "triangle", 0.26 / newlyLit.length), 0.3);
  }

  function draw() {
    clearTimeout(timer);
    const at = now();
    const current = frames.findLast((frame) => frame.at_ms <= at) ?? frames[0];
    let mask = current ? maskOf(current) : 0;
    for (const [lamp, until] of flashes) {
      if (performance.now() < until) mask |= lamp;
      else flashes.delete(lamp);
    }
    if (mask !== shown) {
      if (isAudible) soundChange(mask);
      for (const [index, lamp] of elements.entries()) {
        lamp.classList.toggle("lit", Boolean(mask & (0x800000 >> index)));
      }
      shown = mask;
    }
    if (flashes.size || current !== frames.at(-1)) timer = setTimeout(draw, TICK_MS);
  }

  return {
    /**
     * Plays frames in place of the current ones.
     *
     * @param {Frame[]} newFrames @param {() => number} clock In the frames' time.
     */
    play(newFrames, clock, audible = true) {
      [frames, now, isAudible] = [newFrames, clock, audible];
      draw();
    },
    /** Gives the lamps a wall's colours, or with null their sides'. @param {string[] | null} colours */
    paint(colours) {
      for (const [index, lamp] of elements.entries()) {
        lamp.style.setProperty("--light", colours?.[index] ?? null);
      }
    },
    /**
     * Lights a step's lamp at once, without waiting for the server.
     *
     * @param {number} seat @param {Direction} direction
     */
    flash(seat, direction) {
      shown &= ~arrowMask(seat, direction); // A second step on a lit lamp is heard too.
      flashes.set(arrowMask(seat, direction), performance.now() + LAMP_ON_MS);
      draw();
    },
  };
}
