/** The façade. It plays the very frames that a wall's lamps get, and sounds them. */

import { melody, play, tone } from "../../shared/audio.js";
import { findAll } from "../../shared/dom.js";
import { ALL, DIRECTIONS, LIT_MS, pictureOf, windowOf } from "./lamps.js";

/** @import {Direction, Frame} from "./lamps.js" */

const HERTZ = { up: 659, left: 392, down: 330, right: 523 };
const BLINK = melody([880, 1319], "sine", 0.18);
const LIFE_LOST = melody([196, 131], "sawtooth", 0.14);
const LIVES = 0x181818;
const TICK_MS = 8;

/** @param {HTMLElement} root */
export function createFacade(root) {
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
    if (picture === ALL) return play(BLINK, 0.25);
    if (shown === ALL) return;
    if (shown & ~picture & LIVES) return play(LIFE_LOST, 0.45);
    const fresh = DIRECTIONS.filter(
      (way) => picture & ~shown & (windowOf(1, way) | windowOf(2, way)),
    );
    for (const way of fresh) play(tone(HERTZ[way], "triangle", 0.26 / fresh.length), 0.3);
  }

  function draw() {
    clearTimeout(timer);
    const at = now();
    const current = frames.findLast((frame) => frame.at_ms <= at) ?? frames[0];
    let picture = current ? pictureOf(current) : 0;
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
      shown &= ~windowOf(seat, direction); // A second step on a lit window is heard too.
      echoes.set(windowOf(seat, direction), performance.now() + LIT_MS);
      draw();
    },
  };
}
