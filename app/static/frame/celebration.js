/** Sparks that rise from the result card for a new goal or a strong personal best. */

import { melody, playSound } from "../shared/audio.js";
import { createElement, prefersReducedMotion } from "../shared/dom.js";
import { vibrate } from "../shared/haptics.js";

const SPARKS = 44;
const COLOURS = ["amber", "amber-bright", "yellow", "cyan", "violet", "green"];

/** Under reduced motion, the card's glow is all that there is to see. @param {HTMLElement} card */
export function celebrate(card) {
  playSound(melody([784, 988, 1175, 1568], "sine", 0.18), 0.6);
  vibrate("win");
  if (prefersReducedMotion()) return;
  const { left, top, width } = card.getBoundingClientRect();
  const layer = createElement("div", { class: "sparks", "aria-hidden": "true" });
  document.body.append(layer);
  const flights = Array.from({ length: SPARKS }, (_, index) => {
    const spark = layer.appendChild(createElement("i"));
    spark.style.left = `${left + width / 2}px`;
    spark.style.top = `${top + 60}px`;
    spark.style.color = `var(--${COLOURS[index % COLOURS.length]})`;
    const [across, up] = [(Math.random() - 0.5) * 1.3 * width, 60 + Math.random() * 200];
    const keyframes = [
      { translate: "0 0", opacity: 1, easing: "ease-out" },
      { translate: `${0.7 * across}px ${-up}px`, opacity: 1, offset: 0.4, easing: "ease-in" },
      { translate: `${across}px ${140 - up}px`, opacity: 0, rotate: `${3 * across}deg` },
    ];
    return spark.animate(keyframes, 1200 + Math.random() * 700).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
}
