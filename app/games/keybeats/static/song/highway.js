/** Draws the lanes: falling notes, the pads, and what each press earned. */

import { find, findAll, prefersReducedMotion, setText } from "#shared/dom.js";
import { tc } from "#shared/i18n.js";
import { readStored } from "#shared/storage.js";
import { endOf, firstFrom, isHeld, UNPLAYED } from "./judge.js";

/** @import {ChartNote, Music} from "./types.js" */
/** @typedef {"P" | "G" | "O" | "miss" | "dropped" | "stray"} Verdict */
/** @typedef {ReturnType<typeof createHighway>} Highway */

export const SPEED_KEY = "keybeats:fall-speed";
export const USUAL_SPEED = 4;
const COLOURS = ["#ff4558", "#ff9a3d", "#f5e642", "#22d97a", "#35bdf0", "#b277ff"];
const PROGRESS = "#ffb84d";
const MISSED = "#56608099";
/** How far down the lanes the line lies. The stylesheet puts the pads below it. */
const LINE = 0.84;
const FLASH_MS = 220;
const VERDICT_MS = 600;
const TAP_MS = 150;
const MAX_PIXEL_RATIO = 2;
/** @type {Record<Verdict, string>} */
const WORDS = {
  P: tc("grade", "Perfect"),
  G: tc("grade", "Great"),
  O: tc("grade", "Good"),
  miss: tc("grade", "Miss"),
  dropped: tc("grade", "Let go"),
  stray: tc("grade", "No note"),
};

/** Returns how long a note takes to fall at a speed from 1 to 9. @param {number} speed */
const fallMs = (speed) => 3000 * 0.82 ** (speed - 1);

/** @param {HTMLElement} root */
export function createHighway(root) {
  const element = find(".highway", root);
  const canvas = /** @type {HTMLCanvasElement} */ (find("canvas", element));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const buttons = findAll(".pad", element);
  const [grade, timing, combo] = [".grade", ".timing", ".combo"].map((part) => find(part, element));
  /** When each lane was last hit, in the page's time. */
  const hitAt = buttons.map(() => -FLASH_MS);
  let visibleMs = fallMs(readStored(SPEED_KEY, USUAL_SPEED));
  let verdictTimer = 0;
  let redraw = () => {};

  new ResizeObserver(() => {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    canvas.width = element.clientWidth * ratio;
    canvas.height = element.clientHeight * ratio;
    redraw();
  }).observe(element);

  /**
   * Draws one moment of a chart.
   *
   * @param {object} scene
   * @param {ChartNote[]} scene.notes @param {string} [scene.marks] @param {number} scene.atMs
   * @param {number[]} [scene.holding] The indexes of the notes that are being held.
   * @param {number} [scene.fromMs] Earlier notes are over, even if they have yet to fall.
   * @param {Music | null} [scene.music] @param {number} [scene.rate]
   */
  function draw(scene) {
    const { notes, marks, atMs, holding = [], music, fromMs = -Infinity, rate = 1 } = scene;
    const { width, height } = canvas;
    const [lane, line, spanMs] = [width / 6, height * LINE, visibleMs * rate];
    const thick = Math.min(lane * 0.3, height * 0.035);
    /** @param {number} ms */
    const yOf = (ms) => line - ((ms - atMs) / spanMs) * line;
    redraw = () => draw(scene);
    pen.clearRect(0, 0, width, height);
    if (music) drawBeats(music, atMs, spanMs, yOf);
    // A long note may have begun well before.
    const first = Math.max(0, firstFrom(notes, atMs - spanMs / 4) - 1);
    for (
      let index = first;
      index < notes.length && notes[index].at_ms < atMs + spanMs * 1.05;
      index++
    ) {
      const [note, isDown] = [notes[index], holding.includes(index)];
      const mark = marks?.[index] ?? UNPLAYED;
      if (mark !== UNPLAYED && mark === mark.toUpperCase()) continue;
      const isLost = !isDown && (mark !== UNPLAYED || note.at_ms < Math.max(fromMs, atMs - 170));
      const [x, y] = [note.pad * lane, yOf(note.at_ms)];
      const head = isDown ? Math.min(y, line) : y;
      pen.fillStyle = isLost ? MISSED : COLOURS[note.pad];
      if (isHeld(note)) {
        pen.globalAlpha = isDown ? 0.95 : 0.5;
        fillRounded(
          x + lane * 0.28,
          yOf(endOf(note)),
          lane * 0.44,
          Math.max(0, head - yOf(endOf(note))),
        );
        pen.globalAlpha = 1;
      }
      fillRounded(x + lane * 0.07, head - thick / 2, lane * 0.86, thick);
      pen.fillStyle = isLost ? MISSED : "#ffffffb0";
      fillRounded(x + lane * 0.2, head - thick * 0.12, lane * 0.6, thick * 0.24);
    }
    drawFlashes(lane, line, thick);
    const last = notes.at(-1);
    pen.fillStyle = PROGRESS;
    pen.fillRect(0, 0, last ? (width * Math.max(0, atMs)) / endOf(last) : 0, thick / 4);
  }

  /** @param {number} x @param {number} y @param {number} wide @param {number} high */
  function fillRounded(x, y, wide, high) {
    pen.beginPath();
    pen.roundRect(x, y, wide, high, Math.min(wide, high) / 2);
    pen.fill();
  }

  /** @param {Music} music @param {number} atMs @param {number} spanMs @param {(ms: number) => number} yOf */
  function drawBeats({ beats_ms, bars }, atMs, spanMs, yOf) {
    for (let beat = 0; beats_ms[beat] < atMs + spanMs; beat++) {
      if (beats_ms[beat] < atMs) continue;
      pen.fillStyle = bars.includes(beat) ? "#ffffff38" : "#ffffff12";
      pen.fillRect(0, yOf(beats_ms[beat]) - 1, canvas.width, 2);
    }
  }

  /** @param {number} lane @param {number} line @param {number} thick */
  function drawFlashes(lane, line, thick) {
    for (const [pad, at] of hitAt.entries()) {
      const age = (performance.now() - at) / FLASH_MS;
      if (age >= 1) continue;
      const grown = thick * (1 + 2.6 * age);
      pen.globalAlpha = 1 - age;
      pen.fillStyle = "#fff";
      fillRounded(pad * lane, line - grown / 2, lane, grown);
    }
    pen.globalAlpha = 1;
  }

  /** Says what a press earned. @param {Verdict} verdict @param {number} pad @param {number} [errorMs] */
  function showVerdict(verdict, pad, errorMs = 0) {
    if (grade.dataset.verdict !== verdict) grade.dataset.verdict = verdict;
    setText(grade, WORDS[verdict]);
    const isOff = verdict === "G" || verdict === "O";
    setText(timing, isOff ? (errorMs < 0 ? tc("grade", "Early") : tc("grade", "Late")) : "");
    if (verdict.length === 1 && !prefersReducedMotion()) hitAt[pad] = performance.now();
    // An animation would restyle the page in every frame, which a slow phone cannot afford.
    clearTimeout(verdictTimer);
    verdictTimer = setTimeout(() => {
      for (const each of [grade, timing]) setText(each, "");
    }, VERDICT_MS);
  }

  /** @param {number} pad @param {boolean} isLit */
  const light = (pad, isLit) => buttons[pad].classList.toggle("lit", isLit);

  return {
    element,
    buttons,
    draw,
    light,
    showVerdict,
    /** Returns a function that draws what is shown now again. */
    saveScene: () => redraw,
    /** Lights a pad for a moment. @param {number} pad @param {number} [ms] */
    tap(pad, ms = TAP_MS) {
      light(pad, true);
      setTimeout(() => light(pad, false), ms);
    },
    /** Shows the combo or the count-in. @param {string} text */
    showCount: (text) => setText(combo, text),
    /** @param {number} speed */
    setSpeed(speed) {
      visibleMs = fallMs(speed);
      redraw();
    },
  };
}
