/**
 * The two sound kits. Levels are set so that all twelve sounds are equally loud on a small speaker.
 */

import { tc } from "#shared/i18n.js";

/** @import {Sound} from "#shared/audio.js" */

/**
 * Creates a gain that rises at once, decays toward `sustain` of its level, and ends with the note.
 *
 * @param {Parameters<Sound>} args @param {number} level @param {number} decay
 * @param {number} [sustain]
 */
function createEnvelope([context, output, when, seconds], level, decay, sustain = 0) {
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, when);
  envelope.gain.linearRampToValueAtTime(level, when + 0.004);
  envelope.gain.setTargetAtTime(level * sustain, when + 0.004, decay);
  envelope.gain.setTargetAtTime(0, when + seconds, 0.03);
  envelope.connect(output);
  return envelope;
}

/**
 * Starts a source with the note, and stops it after the release.
 *
 * @template {AudioScheduledSourceNode} T
 * @param {T} source @param {Parameters<Sound>} args
 */
function scheduleSource(source, [, , when, seconds]) {
  source.start(when);
  source.stop(when + seconds + 0.3);
  return source;
}

/** @param {Parameters<Sound>} args @param {number} frequency @param {OscillatorType} [type] */
const createOscillator = (args, frequency, type = "sine") =>
  scheduleSource(new OscillatorNode(args[0], { frequency, type }), args);

/**
 * Makes a note by frequency modulation. `ratio` sets its timbre, and `brightness` its attack.
 *
 * @param {number} hertz @param {number} ratio @param {number} brightness @param {number} level
 * @param {number} [decay] @param {number} [sustain] @returns {Sound}
 */
export function fmNote(hertz, ratio, brightness, level, decay = 0.2, sustain = 0.35) {
  return (...args) => {
    const [context, , when] = args;
    const carrier = createOscillator(args, hertz);
    const depth = new GainNode(context);
    depth.gain.setValueAtTime(hertz * brightness, when);
    depth.gain.setTargetAtTime((hertz * brightness) / 4, when, 0.12);
    createOscillator(args, hertz * ratio)
      .connect(depth)
      .connect(carrier.frequency);
    carrier.connect(createEnvelope(args, level, decay, sustain));
  };
}

/**
 * Makes a drum sound, whose pitch falls as it rings.
 *
 * @param {number} from @param {number} to @param {number} level @param {number} decay
 * @returns {Sound}
 */
function drum(from, to, level, decay) {
  return (...args) => {
    const body = createOscillator(args, from, "triangle");
    body.frequency.setTargetAtTime(to, args[2], 0.035);
    body.connect(createEnvelope(args, level, decay));
  };
}

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noiseBuffers = new WeakMap();

/**
 * Makes a burst of filtered noise.
 *
 * @param {number} frequency @param {number} Q @param {number} level @param {number} decay
 * @returns {Sound}
 */
function noise(frequency, Q, level, decay) {
  return (...args) => {
    const [context] = args;
    if (!noiseBuffers.has(context)) {
      const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
      // The same noise every time, so that its loudness is known.
      let seed = 1;
      const sample = () => {
        seed = (seed * 48_271) % 2_147_483_647;
        return seed / 2 ** 30 - 1;
      };
      buffer.copyToChannel(Float32Array.from({ length: buffer.length }, sample), 0);
      noiseBuffers.set(context, buffer);
    }
    scheduleSource(
      new AudioBufferSourceNode(context, { buffer: noiseBuffers.get(context), loop: true }),
      args,
    )
      .connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q }))
      .connect(createEnvelope(args, level, decay));
  };
}

/** Makes one sound of several. @param {...Sound} layers @returns {Sound} */
export const layered =
  (...layers) =>
  (...args) => {
    for (const layer of layers) layer(...args);
  };

/** @type {Record<string, {name: string, sound: Sound}[]>} */
export const KITS = {
  // All from one pentatonic scale, so any order is a tune, and none nearer than a major third.
  keys: [
    { name: tc("instrument", "Bass"), sound: fmNote(261.6, 1, 2.4, 0.28) },
    { name: tc("instrument", "Reed"), sound: fmNote(329.6, 2, 1.5, 0.245) },
    { name: tc("instrument", "Piano"), sound: fmNote(440, 1, 1.1, 0.23) },
    { name: tc("instrument", "Marimba"), sound: fmNote(587.3, 4, 1.6, 0.24) },
    { name: tc("instrument", "Harp"), sound: fmNote(784, 3, 0.9, 0.245) },
    { name: tc("instrument", "Bell"), sound: fmNote(1046.5, 3.5, 1.2, 0.25) },
  ],
  drums: [
    {
      name: tc("instrument", "Kick"),
      sound: layered(drum(220, 110, 0.6, 0.11), noise(1500, 1, 0.5, 0.006)),
    },
    { name: tc("instrument", "Tom"), sound: drum(440, 290, 0.35, 0.13) },
    {
      name: tc("instrument", "Cowbell"),
      sound: layered(fmNote(587, 2, 1, 0.22), drum(880, 880, 0.32, 0.08)),
    },
    {
      name: tc("instrument", "Snare"),
      sound: layered(drum(330, 190, 0.25, 0.04), noise(3200, 1.2, 1.25, 0.09)),
    },
    { name: tc("instrument", "Shaker"), sound: noise(1400, 3, 2.4, 0.13) },
    { name: tc("instrument", "Cymbal"), sound: noise(8000, 1, 0.77, 0.16) },
  ],
};
