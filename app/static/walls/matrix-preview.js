/** Shows on a wall's page the pixels that a bridge with `--show screen` would send. */

import { createElement, find, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toast } from "../shared/messages.js";
import { readStored, writeStored } from "../shared/storage.js";
import { FlashLimit } from "./matrix/flash-limit.js";
import { drawScene } from "./matrix/scene.js";

/** @import {WallWatcher} from "./wall-stream.js" */

const USUAL_SIZE = "64x64";
const [MIN_SIDE, MAX_PIXELS] = [8, 128 * 64];
const FRAME_MS = 25;
const MAX_WAIT_MS = 1000;
const MIN_PITCH_FOR_GAPS = 4;

/** Returns a width and a height, or null if no bridge takes that size. @param {string} text */
function parseSize(text) {
  const sides = /^(\d{1,4})x(\d{1,4})$/.exec(text)?.slice(1).map(Number);
  return sides && Math.min(...sides) >= MIN_SIDE && sides[0] * sides[1] <= MAX_PIXELS
    ? sides
    : null;
}

export class MatrixPreview {
  #size = "";
  #limit = new FlashLimit(0);
  #timer = 0;
  #choice = /** @type {HTMLSelectElement} */ (find("#matrix-size"));
  #canvas = /** @type {HTMLCanvasElement} */ (find("#matrix canvas"));
  #watcher;

  /** @param {WallWatcher} watcher */
  constructor(watcher) {
    this.#watcher = watcher;
  }

  /** Takes the size from the address, or else the last one chosen. @param {string} wall */
  start(wall) {
    const [storageKey, choice] = [`matrix:${wall}`, this.#choice];
    const asked = new URLSearchParams(location.search).get("matrix");
    if (asked && parseSize(asked)) writeStored(storageKey, asked);
    else if (asked)
      toast(t("A matrix has from 8 × 8 to 128 × 64 pixels. Write its size as in ?matrix=16x16."));
    const size = readStored(storageKey, "");
    if (parseSize(size) && ![...choice.options].some(({ value }) => value === size)) {
      choice.append(
        createElement(
          "option",
          { value: size },
          t("Matrix {size}", { size: size.replace("x", " × ") }),
        ),
      );
    }
    choice.value = parseSize(size) ? size : "";
    choice.onchange = () => {
      writeStored(storageKey, choice.value);
      // Or a reload would bring the address's size back.
      history.replaceState(null, "", location.pathname);
      this.draw();
    };
    new ResizeObserver(() => this.draw()).observe(find("#matrix"));
    this.draw();
  }

  /** Draws the scene that is due, and goes on by itself as that changes. */
  draw() {
    clearTimeout(this.#timer);
    const size = this.#choice.value || (this.#isNeeded() ? USUAL_SIZE : "");
    const sides = parseSize(size);
    find("#matrix").hidden = !sides;
    if (!sides) return;
    const [width, height] = sides;
    if (size !== this.#size) [this.#size, this.#limit] = [size, new FlashLimit(width * height)];
    const [{ scenes }, atMs] = [this.#watcher, Math.round(this.#watcher.now())];
    const scene = scenes.findLast(({ at_ms }) => at_ms <= atMs) ?? { at_ms: 0 };
    const { pixels, nextMs } = drawScene(scene, width, height, atMs);
    this.#paint(this.#limit.apply(pixels, performance.now()), width, height);
    const needs = scene.board?.needs ?? 0;
    const notice = t("This board needs {side} × {side} pixels to be read.", { side: needs });
    setText(find("#matrix figcaption"), needs > Math.min(width, height) ? notice : "");
    const nextSceneMs = scenes.find(({ at_ms }) => at_ms > atMs)?.at_ms ?? Infinity;
    const waitMs = this.#limit.isHolding ? 0 : Math.min(nextMs, nextSceneMs) - atMs;
    this.#timer = setTimeout(() => this.draw(), Math.min(waitMs || FRAME_MS, MAX_WAIT_MS));
  }

  /** Says whether a game is on that the page could not show otherwise. */
  #isNeeded() {
    const play = this.#watcher.evening?.play;
    return play && !(play.has_lamps && "besideWindows" in find("#matrix").dataset);
  }

  /**
   * Gives each pixel a whole number of the screen's own, with a dark line between.
   *
   * @param {Uint8Array} pixels @param {number} width @param {number} height
   */
  #paint(pixels, width, height) {
    const [canvas, room] = [this.#canvas, find("#matrix div")];
    const fit = Math.min(room.clientWidth / width, room.clientHeight / height);
    const pitch = Math.max(Math.floor(fit * devicePixelRatio), 1);
    const side = pitch < MIN_PITCH_FOR_GAPS ? pitch : pitch - Math.ceil(pitch / 10);
    if (canvas.width !== width * pitch || canvas.height !== height * pitch) {
      [canvas.width, canvas.height] = [width * pitch, height * pitch];
    }
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.clearRect(0, 0, canvas.width, canvas.height);
    for (let at = 0; at < width * height; at++) {
      const [red, green, blue] = pixels.subarray(3 * at, 3 * at + 3);
      if (!(red || green || blue)) continue;
      context.fillStyle = `rgb(${red} ${green} ${blue})`;
      context.fillRect((at % width) * pitch, Math.floor(at / width) * pitch, side, side);
    }
  }
}
