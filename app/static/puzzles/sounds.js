/** The sounds of the puzzles' pieces. */

/** @import {Sound} from "../shared/audio.js" */

/**
 * Makes a knocking sound: a note that starts sharp, falls to `hertz` and dies away.
 *
 * @param {number} hertz @param {number} [level] @param {number} [bend] Below 1 it rises, like a
 *   bubble. @returns {Sound}
 */
export function knock(hertz, level = 0.25, bend = 1.8) {
  return (context, output, when, seconds) => {
    const oscillator = new OscillatorNode(context);
    const envelope = new GainNode(context, { gain: 0 });
    oscillator.frequency.setValueAtTime(hertz * bend, when);
    oscillator.frequency.exponentialRampToValueAtTime(hertz, when + seconds / 3);
    envelope.gain.setValueAtTime(0, when);
    envelope.gain.linearRampToValueAtTime(level, when + 0.003);
    envelope.gain.exponentialRampToValueAtTime(0.0005, when + seconds);
    oscillator.connect(envelope).connect(output);
    oscillator.start(when);
    oscillator.stop(when + seconds);
  };
}

/** The sound of a piece that cannot move. */
export const thud = knock(90, 0.3);
