/** The façade. It plays the very frames that a wall's lamps get, and sounds them. */

import { melody, playSound, tone } from "../../shared/audio.js";
import { findAll } from "../../shared/dom.js";
import { ALL_LAMPS, arrowMask, DIRECTIONS, LAMP_ON_MS, maskOf } from "./lamps.js";

/** @import {Direction, Frame} from "./lamps.js" */

const PITCHES_HZ = { up: 659, left: 392, down: 330, right: 523 };
const BLINK = melody([880, 1319], "sine", 0.18);
const LIFE_LOST = melody([196, 131], "sawtooth", 0.14);
const LIFE_LAMPS = 0x181818;
const TICK_MS = 8;

/** @param {HTMLElement} root */
export function createLampDisplay(root) {
  const windows = findAll(".lamp", root);
  /** @type {Frame[]} */
  let frames = [];
  let now = () => 0;
  let isAudible = false;
  let shown = 0;
  let timer = 0;
  /** Own steps light at once, without waiting for the server. @type {Map<number, number>} */
  const echoes = new Map();

  /** @param {number} picture */
  function sound(picture) {
    if (picture === ALL_LAMPS) return playSound(BLINK, 0.25);
    if (shown === ALL_LAMPS) return;
    if (shown & ~picture & LIFE_LAMPS) return playSound(LIFE_LOST, 0.45);
    const fresh = DIRECTIONS.filter(
      (way) => picture & ~shown & (arrowMask(1, way) | arrowMask(2, way)),
    );
    for (const way of fresh) playSound(tone(PITCHES_HZ[way], "triangle", 0.26 / fresh.length), 0.3);
  }

  function draw() {
    clearTimeout(timer);
    const at = now();
    const current = frames.findLast((frame) => frame.at_ms <= at) ?? frames[0];
    let picture = current ? maskOf(current) : 0;
    for (const [window, until] of echoes) {
      if (performance.now() < until) picture |= window;
      else echoes.delete(window);
    }
    if (picture !== shown) {
      if (isAudible) sound(picture);
      for (const [index, lamp] of windows.entries()) {
        lamp.classList.toggle("lit", Boolean(picture & (0x800000 >> index)));
      }
      shown = picture;
    }
    if (echoes.size || current !== frames.at(-1)) timer = setTimeout(draw, TICK_MS);
  }

  return {
    /** @param {Frame[]} coming @param {() => number} clock In the frames' own time. */
    play(coming, clock, audible = true) {
      [frames, now, isAudible] = [coming, clock, audible];
      draw();
    },
    /** @param {number} seat @param {Direction} direction */
    echo(seat, direction) {
      shown &= ~arrowMask(seat, direction); // A second step on a lit window is heard too.
      echoes.set(arrowMask(seat, direction), performance.now() + LAMP_ON_MS);
      draw();
    },
  };
}
