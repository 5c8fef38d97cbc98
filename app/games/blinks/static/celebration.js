/** Marks a win with sparks in the winner's colour, and a fanfare. */

import { fanfare, playSound } from "#shared/audio.js";
import { animate, createElement, find } from "#shared/dom.js";

const SPARKS = 70;
const FALL_MS = 2600;
const SPREAD_MS = 1400;
// The sound of the last life going out comes first.
const FANFARE_DELAY_MS = 500;

/** @param {number} seat The winner's. */
export function celebrate(seat) {
  const shower = createElement("div", { class: `sparks side-${seat}`, "aria-hidden": "true" });
  find("main").append(shower);
  for (let count = 0; count < SPARKS; count++) {
    const spark = shower.appendChild(createElement("i"));
    const [left, drift] = [Math.random() * 100, Math.random() * 24 - 12];
    const fall = {
      translate: [`${left}vw -4vh`, `${left + drift}vw 100vh`],
      rotate: ["0deg", `${drift * 60}deg`],
      opacity: [1, 1, 0],
    };
    const duration = FALL_MS * (0.6 + 0.4 * Math.random());
    animate(spark, fall, { duration, delay: Math.random() * SPREAD_MS, easing: "ease-in" });
  }
  setTimeout(() => playSound(fanfare, 1.1), FANFARE_DELAY_MS);
  setTimeout(() => shower.remove(), FALL_MS + SPREAD_MS);
}
