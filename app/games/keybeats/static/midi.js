/** Reads keys from MIDI devices, and lights a Launchpad. No DOM. */

import {
  isProgrammerPort,
  isStartKey,
  lightsMessage,
  modelOf,
  padAt,
  programmerMode,
} from "./launchpad.js";

/** @import {Lights, Model} from "./launchpad.js" */

/**
 * A key of a device. Its channel does not count, since some keyboards take a new one for each note.
 *
 * @typedef {{device: string, kind: "note" | "control", number: number}} MidiKey
 */

/**
 * @typedef {object} MidiHandlers
 * @property {(key: MidiKey, pad: number, time: number) => void} onDown `pad` is -1 for a key that
 *   has none.
 * @property {(key: MidiKey, time: number) => void} onUp
 * @property {() => void} onDevices A device came or went.
 */

const NOTE_OFF = 0x80;
const NOTE_ON = 0x90;
const CONTROL_CHANGE = 0xb0;
/** A layered keyboard sends each note on two channels at once. */
const ECHO_MS = 25;
/** Some drum pads never say that a note has ended, and a held pad holds the next level up. */
const MAX_HOLD_MS = 2000;

/** @param {MidiKey} key */
export const keyId = ({ device, kind, number }) => `${device}:${kind}:${number}`;

/**
 * Reads a press or a release, or returns null for any other message. Some pads send a control
 * change in place of a note. It counts at its two ends only, so that a knob plays nothing on its way.
 *
 * @param {Iterable<number>} data @returns {Omit<MidiKey, "device"> & {isDown: boolean} | null}
 */
function readMessage([status, number, value]) {
  const type = status & 0xf0;
  if (type === NOTE_ON || type === NOTE_OFF) {
    return { kind: "note", number, isDown: type === NOTE_ON && value > 0 };
  }
  const isButton = type === CONTROL_CHANGE && (value === 0 || value === 127);
  return isButton ? { kind: "control", number, isDown: value > 0 } : null;
}

/**
 * Asks the browser for the MIDI devices. Only a Launchpad's lights need the wider permission, and
 * without it a Launchpad is a pad like any other.
 *
 * @param {boolean} mayAskForLights
 */
export async function requestAccess(mayAskForLights) {
  const access = await navigator.requestMIDIAccess();
  if (!mayAskForLights || !connectedPorts(access.outputs).some(isProgrammerPort)) return access;
  return navigator.requestMIDIAccess({ sysex: true }).catch(() => access);
}

/** @template {MIDIPort} P @param {{forEach(visit: (port: P) => void): void}} ports */
function connectedPorts(ports) {
  /** @type {P[]} */
  const found = [];
  ports.forEach((port) => {
    if (port.state === "connected") found.push(port);
  });
  return found;
}

export class MidiDevices {
  /** The ids of the keys that were learnt, by pad. @type {string[]} */
  learnt = [];
  #access;
  #handlers;
  /** @type {Map<string, {key: MidiKey, since: number, timer: number}>} */
  #held = new Map();
  /** The Launchpads in Programmer mode. @type {Map<MIDIOutput, Model>} */
  #launchpads = new Map();
  /** @type {Lights} */
  #lights = { lit: [] };

  /** @param {MIDIAccess} access @param {MidiHandlers} handlers */
  constructor(access, handlers) {
    this.#access = access;
    this.#handlers = handlers;
  }

  /** The names of the Launchpads that are lit. */
  get launchpadTitles() {
    return [...this.#launchpads.values()].map((model) => model.title);
  }

  /** Whether a device is connected whose keys must be learnt. */
  get hasOtherDevice() {
    return this.#inputs.some((input) => !this.#isLit(input) && !/through/i.test(input.name ?? ""));
  }

  /** Whether a Launchpad is connected that the browser does not let the page light. */
  get needsSysEx() {
    return !this.#access.sysexEnabled && this.#outputs.some(isProgrammerPort);
  }

  /** Listens to every device, now and as they are plugged in, and takes Launchpads over. */
  start() {
    this.#launchpads.clear();
    this.#access.onstatechange = () => {
      this.#connect();
      this.#handlers.onDevices();
    };
    this.#connect();
  }

  /** Stops listening, and gives each Launchpad its own modes back. */
  stop() {
    this.#access.onstatechange = null;
    for (const input of this.#inputs) input.onmidimessage = null;
    for (const id of [...this.#held.keys()]) this.#release(id, performance.now());
    this.#sendToLaunchpads((model) => programmerMode(model, false));
    this.#launchpads.clear();
  }

  /** @param {Lights} lights */
  show(lights) {
    if (JSON.stringify(lights) === JSON.stringify(this.#lights)) return;
    this.#lights = lights;
    this.#sendToLaunchpads((model) => lightsMessage(model, lights));
  }

  get #inputs() {
    return connectedPorts(this.#access.inputs);
  }

  get #outputs() {
    return connectedPorts(this.#access.outputs);
  }

  /** @param {MIDIInput} input */
  #isLit(input) {
    return [...this.#launchpads.values()].some((model) => model === modelOf(input));
  }

  #connect() {
    for (const input of this.#inputs) input.onmidimessage = (event) => this.#receive(input, event);
    const before = this.#launchpads;
    this.#launchpads = new Map();
    for (const output of this.#outputs) {
      const model = modelOf(output);
      if (!model || !isProgrammerPort(output) || !this.#access.sysexEnabled) continue;
      this.#launchpads.set(output, model);
      if (before.has(output)) continue;
      output.send(programmerMode(model, true));
      output.send(lightsMessage(model, this.#lights));
    }
  }

  /** @param {(model: Model) => number[]} messageFor */
  #sendToLaunchpads(messageFor) {
    for (const [output, model] of this.#launchpads) {
      if (output.state === "connected") output.send(messageFor(model));
    }
  }

  /** @param {MIDIInput} input @param {MIDIMessageEvent} event */
  #receive(input, { data, timeStamp }) {
    const message = readMessage(data ?? []);
    if (!message) return;
    const { kind, number, isDown } = message;
    const key = { device: input.name ?? "", kind, number };
    const id = keyId(key);
    if (!isDown) return this.#release(id, timeStamp);
    if (timeStamp - (this.#held.get(id)?.since ?? -ECHO_MS) < ECHO_MS) return;
    const isLit = this.#isLit(input);
    if (isLit && (kind !== "note" || (padAt(number) < 0 && !isStartKey(number)))) return;
    this.#release(id, timeStamp);
    const timer = setTimeout(() => this.#release(id, timeStamp + MAX_HOLD_MS), MAX_HOLD_MS);
    this.#held.set(id, { key, since: timeStamp, timer });
    this.#handlers.onDown(key, isLit ? padAt(number) : this.learnt.indexOf(id), timeStamp);
  }

  /** @param {string} id @param {number} time */
  #release(id, time) {
    const held = this.#held.get(id);
    if (!held) return;
    clearTimeout(held.timer);
    this.#held.delete(id);
    this.#handlers.onUp(held.key, time);
  }
}
