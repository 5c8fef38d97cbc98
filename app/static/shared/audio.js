/** The page's audio context, its mute state, and basic sounds. */

import { readStored, writeStored } from "./storage.js";

/**
 * A sound builds its nodes in any context, so that tests can render it offline. It starts at
 * `when` and is held for `seconds`, both on that context's clock.
 *
 * @typedef {(context: BaseAudioContext, output: AudioNode, when: number, seconds: number) => void}
 *   Sound
 */

const FADE_SECONDS = 0.004;
/** No sound rings on for longer than this after it is let go. */
const MAX_TAIL_SECONDS = 2;
const CONTEXT_DELAY_MS = 200;
/** A sound that has waited longer than this for the context no longer goes with its cause. */
const MAX_WAIT_MS = 300;

/** @type {{context: AudioContext, volume: GainNode} | undefined} */
let speaker;
/** The faders of the sounds that may still be heard, with their ends. @type {Map<GainNode, number>} */
const faders = new Map();
/** Starts the latest sound that was made while the context did not run. @type {(() => void) | null} */
let startWaiting = null;
let hasGesture = false;
let muted = false;

/** Returns the audio context, or null unless it runs: a suspended one's clock stands still. */
export const runningContext = () => (speaker?.context.state === "running" ? speaker.context : null);

export const isMuted = () => muted;

/** Mutes or unmutes the page, and remembers that. @param {boolean} value */
export function setMuted(value) {
  muted = value;
  writeStored("muted", value);
  chooseAudioSession();
  speaker?.volume.gain.setTargetAtTime(value ? 0 : 1, speaker.context.currentTime, FADE_SECONDS);
}

/**
 * Plays a sound, now or at `when` on the audio clock.
 *
 * @param {Sound} sound @param {number} [seconds] @param {number} [when]
 * @returns {(fadeSeconds?: number) => void} Ends it early, without a click.
 */
export function playSound(sound, seconds = 0.3, when = 0) {
  if (!speaker) return () => {};
  const { context, volume } = speaker;
  const fader = new GainNode(context);
  const madeAt = performance.now();

  function start() {
    const startsAt = Math.max(when, context.currentTime);
    for (const [old, endsAt] of faders) if (endsAt < context.currentTime) faders.delete(old);
    faders.set(fader, startsAt + seconds + MAX_TAIL_SECONDS);
    fader.connect(volume);
    sound(context, fader, startsAt, seconds);
  }

  function startIfFresh() {
    if (performance.now() - madeAt < MAX_WAIT_MS) start();
  }

  // A suspended context would keep every sound, and play them together when it resumes. Only the
  // latest waits, since the tap that resumes the context makes its own sound a moment too soon.
  if (runningContext()) start();
  else startWaiting = startIfFresh;
  return (fadeSeconds = FADE_SECONDS) => {
    if (startWaiting === startIfFresh) startWaiting = null;
    fader.gain.setTargetAtTime(0, context.currentTime, fadeSeconds);
  };
}

/**
 * Makes a sound of one note that fades in and out.
 *
 * @param {number} hertz @param {OscillatorType} [type] @param {number} [level] @returns {Sound}
 */
export function tone(hertz, type = "triangle", level = 0.3) {
  return (context, output, when, seconds) => {
    const oscillator = new OscillatorNode(context, { type, frequency: hertz });
    const envelope = new GainNode(context, { gain: 0 });
    const edge = Math.min(0.012, seconds / 2);
    envelope.gain.setValueAtTime(0, when);
    envelope.gain.linearRampToValueAtTime(level, when + edge);
    envelope.gain.setValueAtTime(level, when + seconds - edge);
    envelope.gain.linearRampToValueAtTime(0, when + seconds);
    oscillator.connect(envelope).connect(output);
    oscillator.start(when);
    oscillator.stop(when + seconds);
  };
}

/**
 * Makes a sound of several notes in a row, which share its length evenly.
 *
 * @param {number[]} pitches @param {OscillatorType} [type] @param {number} [level] @returns {Sound}
 */
export function melody(pitches, type, level) {
  return (context, output, when, seconds) => {
    const each = seconds / pitches.length;
    for (const [index, hertz] of pitches.entries()) {
      tone(hertz, type, level)(context, output, when + index * each, each);
    }
  };
}

export const fanfare = melody([523, 659, 784, 1047, 784, 1047, 1047]);

/**
 * Creates the last node before the speaker, which keeps overlapping notes from clipping. It is a
 * fixed curve, straight up to half of full scale, because a compressor would delay every note.
 *
 * @param {BaseAudioContext} context @returns {GainNode} Its input.
 */
export function createLimiter(context) {
  const headroom = 4;
  const curve = Float32Array.from({ length: 2049 }, (_, index) => {
    const sample = (index / 1024 - 1) * headroom;
    const excess = Math.abs(sample) - 0.5;
    return excess <= 0 ? sample : Math.sign(sample) * (0.5 + 0.48 * Math.tanh(excess / 0.48));
  });
  const input = new GainNode(context, { gain: 1 / headroom });
  input.connect(new WaveShaperNode(context, { curve })).connect(context.destination);
  return input;
}

/**
 * Has an iPhone play the page's sound even when it is set to silent. That also pauses the phone's
 * own music, so a muted page does not ask for it.
 */
function chooseAudioSession() {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = muted ? "ambient" : "playback";
}

/** Starts the sound that waited for the context, or drops those that it has cut short. */
function onStateChange() {
  if (runningContext()) startWaiting?.();
  else {
    for (const fader of faders.keys()) fader.disconnect();
    faders.clear();
  }
  startWaiting = null;
}

function ensureContext() {
  if (!speaker) {
    const context = new AudioContext({ latencyHint: "interactive" });
    speaker = { context, volume: new GainNode(context, { gain: muted ? 0 : 1 }) };
    speaker.volume.connect(createLimiter(context));
    context.onstatechange = onStateChange;
  }
  return speaker.context;
}

/** Resumes the context. Browsers suspend it again after a tab switch or a phone call. */
function unlock() {
  hasGesture = true;
  ensureContext()
    .resume()
    .catch(() => {});
}

/** Reads the mute setting, and unlocks sound at the player's first gesture. */
export function initAudio() {
  muted = Boolean(readStored("muted"));
  chooseAudioSession();
  for (const gesture of ["pointerdown", "pointerup", "keydown", "click"]) {
    addEventListener(gesture, unlock, { capture: true });
  }
  document.addEventListener("visibilitychange", () => {
    if (hasGesture && !document.hidden) unlock();
  });
  // Making a context takes longer than a frame, which the first move must not wait for.
  setTimeout(ensureContext, CONTEXT_DELAY_MS);
}
