/** Draws a card: a score, and as much of its name and title as there is room for. */

import { div, parseColour } from "./canvas.js";
import { canWrite, HEIGHT, largestScale, textRuns, textWidth } from "./font.js";

/** @import {Box, Canvas, Colour} from "./canvas.js" */
/** @typedef {{score: string, colour: string, name: string, title: string}} Card */
/** @typedef {{text: string, colour: Colour, scale: number}} Line */

export const STEP_MS = 180;
const STEPS = 56;
const RESTING_STEPS = 4;
const NAME_COLOUR = [230, 230, 230];
const TITLE_COLOUR = [70, 100, 170];

/** @param {Canvas} canvas @param {Box} box @param {Card} card @param {number} elapsedMs */
export function drawCard(canvas, box, card, elapsedMs) {
  canvas.clip = box;
  const room = div(box.height + 1, HEIGHT + 1);
  let step = div(elapsedMs, STEP_MS) % STEPS;
  let lines = [{ text: card.score, colour: parseColour(card.colour), scale: 1 }];
  if (room > 1) lines = stack(card, box, room);
  else if ([card.score, card.name].every((text) => canShow(text, box, STEPS / 2))) {
    if (step >= STEPS / 2) lines = [{ text: card.name, colour: NAME_COLOUR, scale: 1 }];
    step %= STEPS / 2;
  }
  const spare = box.height - heightOf(lines);
  const gap = Math.max(div(spare, lines.length + 2), 1);
  let top = box.top + div(spare - gap * (lines.length - 1), 2);
  for (const { text, colour, scale } of lines) {
    if (canWrite(text)) {
      const over = textWidth(text, scale) - box.width;
      const shift = over > 0 ? -Math.min(Math.max(step - RESTING_STEPS, 0), over) : div(-over, 2);
      canvas.paint(textRuns(text, scale), box.left + shift, top, colour);
    }
    top += HEIGHT * scale + gap;
  }
}

/** Returns the lines from the top down. @param {Card} card @param {Box} box @param {number} room */
function stack(card, box, room) {
  const usual = Math.max(div(Math.min(box.width, box.height), 32), 1);
  /** @param {string} text @param {Colour} colour @returns {Line[]} */
  const small = (text, colour) => {
    const scale = largestScale(text, box.width, HEIGHT * usual) || 1;
    return canShow(text, box, STEPS) ? [{ text, colour, scale }] : [];
  };
  const name = small(card.name, NAME_COLOUR);
  const title = room > 1 + name.length ? small(card.title, TITLE_COLOUR) : [];
  const left = box.height - heightOf([...name, ...title]) - name.length - title.length;
  const scale = largestScale(card.score, box.width, Math.min(left, 2 * HEIGHT * usual)) || 1;
  return [...title, { text: card.score, colour: parseColour(card.colour), scale }, ...name];
}

/** @param {Line[]} lines */
const heightOf = (lines) => lines.reduce((sum, { scale }) => sum + HEIGHT * scale, 0);

/** @param {string} text @param {Box} box @param {number} steps */
const canShow = (text, box, steps) =>
  canWrite(text) && textWidth(text, 1) <= box.width + steps - 2 * RESTING_STEPS;
