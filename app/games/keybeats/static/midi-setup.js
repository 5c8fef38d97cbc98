/** Connects MIDI devices to the instrument, and runs the dialog that learns their keys. */

import { isBoardCovered } from "#memory/interruptions.js";
import { isMuted, runningContext } from "#shared/audio.js";
import { find, setText } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { toast } from "#shared/messages.js";
import { readStored, writeStored } from "#shared/storage.js";
import { modelOf } from "./launchpad.js";
import { keyId, MidiDevices, requestAccess } from "./midi.js";
import { MIDI_STORAGE_KEY } from "./midi-storage.js";

/** @import {MidiKey} from "./midi.js" */

/**
 * @typedef {object} MidiTarget
 * @property {Pick<import("./instrument.js").Instrument, "element" | "buttons" | "tap">} instrument
 * @property {import("#memory/input.js").PadInput} input
 * @property {() => void} [onStart] Does what Enter does.
 */

/** For this long after a mistake, a note is the rest of the phrase, and starts nothing. */
const START_GUARD_MS = 1500;
const NEEDS_HTTPS = t(
  "Browsers allow MIDI only over HTTPS, or at localhost on the computer that runs the site. This page came over plain HTTP.",
);
const NO_MIDI = t("This browser has no MIDI. Chrome, Edge, and Firefox on a computer have it.");
const REFUSED = t(
  "The browser did not allow MIDI. Allow it in this site’s settings, and try again.",
);

/** @param {string} name */
const part = (name) => find(`#midi [data-part=${name}]`);

/** Tells whether MIDI can be had without a question. @param {boolean} sysex */
async function isAllowed(sysex) {
  const descriptor = /** @type {PermissionDescriptor} */ ({ name: "midi", sysex });
  const status = await navigator.permissions?.query(descriptor).catch(() => null);
  return status?.state === "granted";
}

export class MidiSetup {
  #target;
  /** @type {MidiDevices | null} */
  #devices = null;
  /** The ids of the keys chosen so far, while they are being learnt. @type {string[] | null} */
  #chosen = null;
  /** Counts the requests for access, so that only the latest one's answer is used. */
  #requests = 0;
  /** Whether a Launchpad was already dark at the last look, so that the browser is asked once. */
  #neededSysEx = false;
  #signalledAt = -START_GUARD_MS;

  /** @param {MidiTarget} target */
  constructor(target) {
    this.#target = target;
  }

  get #dialog() {
    return /** @type {HTMLDialogElement} */ (find("#midi"));
  }

  /** Connects the dialog's buttons, and has the devices follow the instrument and the page. */
  start() {
    part("learn").onclick = () => this.#learn();
    part("off").onclick = () => this.#switchOff();
    this.#dialog.onclose = () => {
      if (!this.#dialog.open) this.#chosen = null;
    };
    new MutationObserver(() => this.#showLights()).observe(this.#target.instrument.element, {
      subtree: true,
      attributeFilter: ["class", "data-phase", "data-signal"],
    });
    addEventListener("pagehide", () => this.#devices?.stop());
    // Another tab, or this page on its way out, may have taken the Launchpad out of its mode.
    for (const type of ["pageshow", "focus"]) addEventListener(type, () => this.#devices?.start());
    return this;
  }

  /** Connects as on the last visit, if the browser will ask nothing. */
  async resume() {
    if (!("requestMIDIAccess" in navigator) || !(await isAllowed(false))) return;
    await this.#connect(await isAllowed(true)).catch(() => {});
  }

  /** Opens the dialog, and asks the browser for the devices. */
  async open() {
    this.#say(t("Allow MIDI if the browser asks."));
    this.#dialog.showModal();
    if (!isSecureContext) return this.#say(NEEDS_HTTPS);
    if (!("requestMIDIAccess" in navigator)) return this.#say(NO_MIDI);
    try {
      await this.#connect(true);
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      const isRefusal = name === "NotAllowedError" || name === "SecurityError";
      return this.#say(
        isRefusal ? REFUSED : t("MIDI did not start: {reason}", { reason: message }),
      );
    }
    this.#describe();
  }

  /** @param {boolean} mayAskForLights */
  async #connect(mayAskForLights) {
    const request = ++this.#requests;
    const access = await requestAccess(mayAskForLights);
    if (request !== this.#requests) return;
    this.#devices?.stop();
    const devices = new MidiDevices(access, {
      onDown: (key, pad, time) => this.#onDown(key, pad, time),
      onUp: (key, time) => this.#target.input.release(keyId(key), time),
      onDevices: () => this.#onDevices(),
    });
    const stored = readStored(MIDI_STORAGE_KEY);
    devices.learnt = Array.isArray(stored) ? stored : [];
    writeStored(MIDI_STORAGE_KEY, devices.learnt);
    this.#devices = devices;
    this.#showLights();
    devices.start();
    this.#neededSysEx = devices.needsSysEx;
  }

  async #onDevices() {
    const isNewLaunchpad = this.#devices?.needsSysEx && !this.#neededSysEx;
    this.#neededSysEx = Boolean(this.#devices?.needsSysEx);
    if (isNewLaunchpad && (this.#dialog.open || (await isAllowed(true)))) {
      await this.#connect(true).catch(() => {});
    }
    this.#describe();
  }

  #switchOff() {
    this.#requests += 1;
    this.#devices?.stop();
    this.#devices = null;
    writeStored(MIDI_STORAGE_KEY, null);
    this.#dialog.close();
  }

  #learn() {
    this.#chosen = [];
    this.#describe();
    find("h2", this.#dialog).focus();
  }

  /** @param {string} text */
  #say(text) {
    setText(part("message"), text);
    part("off").hidden = !this.#devices;
    part("learn").hidden = !this.#devices?.hasOtherDevice || this.#chosen?.length === 0;
    const steps = part("steps");
    steps.hidden = !this.#chosen;
    for (const [pad, step] of [...steps.children].entries()) {
      step.classList.toggle("done", pad < (this.#chosen?.length ?? 0));
    }
  }

  /** Says what is connected, or which key to play next. @param {string} [problem] */
  #describe(problem = "") {
    const devices = this.#devices;
    if (!devices || !this.#dialog.open) return;
    const [launchpad] = devices.launchpadTitles;
    if (!devices.hasOtherDevice) this.#chosen = null;
    else if (!launchpad && !devices.learnt.length) this.#chosen ??= [];
    const dark = devices.needsSysEx ? t("The browser did not allow the Launchpad’s lights.") : "";
    if (this.#chosen) {
      const pad = this.#chosen.length;
      const { name = "" } = this.#target.instrument.buttons[pad].dataset;
      const task = t("On your device, play the key for pad {number} of 6, {name}.", {
        number: pad + 1,
        name,
      });
      this.#say(`${problem} ${task} ${dark}`.trim());
    } else if (launchpad) {
      this.#say(
        t("{device} is ready. Its six coloured blocks are the pads, and its top row is ▶.", {
          device: launchpad,
        }),
      );
    } else if (devices.hasOtherDevice) {
      this.#say(`${t("Your six keys are ready. Any key also starts a sequence.")} ${dark}`.trim());
    } else this.#say(t("Plug in a MIDI pad or keyboard."));
  }

  /** @param {MidiKey} key @param {number} pad @param {number} time */
  #onDown(key, pad, time) {
    const { instrument, input, onStart } = this.#target;
    if (this.#chosen) return this.#choose(key, this.#chosen);
    if (this.#dialog.open && pad >= 0) return instrument.tap(pad);
    if (isBoardCovered()) return;
    // A browser starts sound at a click or a key, and MIDI is neither.
    if (!runningContext() && !isMuted()) toast(t("Click or tap the page once to hear it."));
    const isTaken = pad >= 0 && input.press(keyId(key), pad, time);
    if (!isTaken && time - this.#signalledAt > START_GUARD_MS) onStart?.();
  }

  /** @param {MidiKey} key @param {string[]} chosen */
  #choose(key, chosen) {
    const devices = /** @type {MidiDevices} */ (this.#devices);
    const { instrument } = this.#target;
    if (devices.launchpadTitles.length && modelOf({ name: key.device })) return;
    // A device with two ports may send each key on both.
    if (chosen.length && !chosen[0].startsWith(`${key.device}:`)) return;
    if (chosen.includes(keyId(key))) return this.#describe(t("That key is taken."));
    instrument.tap(chosen.length);
    if (chosen.push(keyId(key)) === instrument.buttons.length) {
      devices.learnt = chosen;
      writeStored(MIDI_STORAGE_KEY, chosen);
      this.#chosen = null;
    }
    this.#describe();
  }

  #showLights() {
    const { element, buttons } = this.#target.instrument;
    const { phase, signal } = element.dataset;
    if (signal === "wrong") this.#signalledAt = performance.now();
    const lit = buttons.map((pad) => pad.classList.contains("lit"));
    if (!document.hidden) this.#devices?.show({ lit, phase, signal });
  }
}
