/** The two kits. Levels are set so that all twelve sounds are equally loud on a small speaker. */

/** @import {Sound} from "../../shared/audio.js" */

/**
 * A gain that strikes, sinks toward `sustain` of its level, and dies away after `seconds`.
 *
 * @param {Parameters<Sound>} where @param {number} level @param {number} decay @param {number} [sustain]
 */
function strike([context, output, when, seconds], level, decay, sustain = 0) {
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, when);
  envelope.gain.linearRampToValueAtTime(level, when + 0.004);
  envelope.gain.setTargetAtTime(level * sustain, when + 0.004, decay);
  envelope.gain.setTargetAtTime(0, when + seconds, 0.03);
  envelope.connect(output);
  return envelope;
}

/**
 * @template {AudioScheduledSourceNode} T
 * @param {T} source @param {Parameters<Sound>} where
 */
function started(source, [, , when, seconds]) {
  source.start(when);
  source.stop(when + seconds + 0.3);
  return source;
}

/** @param {Parameters<Sound>} where @param {number} frequency @param {OscillatorType} [type] */
const oscillator = (where, frequency, type = "sine") =>
  started(new OscillatorNode(where[0], { frequency, type }), where);

/**
 * One sine bends another. `ratio` gives the note its character, and `brightness` its attack.
 *
 * @param {number} hertz @param {number} ratio @param {number} brightness @param {number} level
 * @returns {Sound}
 */
function key(hertz, ratio, brightness, level) {
  return (...where) => {
    const [context, , when] = where;
    const carrier = oscillator(where, hertz);
    const depth = new GainNode(context);
    depth.gain.setValueAtTime(hertz * brightness, when);
    depth.gain.setTargetAtTime((hertz * brightness) / 4, when, 0.12);
    oscillator(where, hertz * ratio)
      .connect(depth)
      .connect(carrier.frequency);
    carrier.connect(strike(where, level, 0.2, 0.35));
  };
}

/**
 * A skin: its pitch falls as it rings.
 *
 * @param {number} from @param {number} to @param {number} level @param {number} decay @returns {Sound}
 */
function skin(from, to, level, decay) {
  return (...where) => {
    const body = oscillator(where, from, "triangle");
    body.frequency.setTargetAtTime(to, where[2], 0.035);
    body.connect(strike(where, level, decay));
  };
}

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/** @param {number} frequency @param {number} Q @param {number} level @param {number} decay @returns {Sound} */
function hiss(frequency, Q, level, decay) {
  return (...where) => {
    const [context] = where;
    if (!noises.has(context)) {
      const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
      // The same noise every time, so that its loudness is known.
      let seed = 1;
      const sample = () => {
        seed = (seed * 48_271) % 2_147_483_647;
        return seed / 2 ** 30 - 1;
      };
      buffer.copyToChannel(Float32Array.from({ length: buffer.length }, sample), 0);
      noises.set(context, buffer);
    }
    started(new AudioBufferSourceNode(context, { buffer: noises.get(context), loop: true }), where)
      .connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q }))
      .connect(strike(where, level, decay));
  };
}

/** @param {...Sound} layers @returns {Sound} */
const together =
  (...layers) =>
  (...where) => {
    for (const layer of layers) layer(...where);
  };

/** @type {Record<string, {name: string, sound: Sound}[]>} */
export const KITS = {
  // All from one pentatonic scale, so any order is a tune, and none nearer than a major third.
  keys: [
    { name: "Bass", sound: key(261.6, 1, 2.4, 0.28) },
    { name: "Reed", sound: key(329.6, 2, 1.5, 0.245) },
    { name: "Piano", sound: key(440, 1, 1.1, 0.23) },
    { name: "Marimba", sound: key(587.3, 4, 1.6, 0.24) },
    { name: "Harp", sound: key(784, 3, 0.9, 0.245) },
    { name: "Bell", sound: key(1046.5, 3.5, 1.2, 0.25) },
  ],
  drums: [
    { name: "Kick", sound: together(skin(220, 110, 0.6, 0.11), hiss(1500, 1, 0.5, 0.006)) },
    { name: "Tom", sound: skin(440, 290, 0.35, 0.13) },
    { name: "Cowbell", sound: together(key(587, 2, 1, 0.22), skin(880, 880, 0.32, 0.08)) },
    { name: "Snare", sound: together(skin(330, 190, 0.25, 0.04), hiss(3200, 1.2, 1.25, 0.09)) },
    { name: "Shaker", sound: hiss(1400, 3, 2.4, 0.13) },
    { name: "Cymbal", sound: hiss(8000, 1, 0.77, 0.16) },
  ],
};
