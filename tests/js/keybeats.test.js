import { deepEqual, equal, notDeepEqual, ok } from "node:assert/strict";
import { test } from "node:test";
import { isProgrammerPort, modelOf } from "../../app/games/keybeats/static/launchpad.js";
import { keyId, MidiDevices, requestAccess } from "../../app/games/keybeats/static/midi.js";
import { arrange, PAD_PITCHES } from "../../app/games/keybeats/static/music.js";
import { RhythmAttempt } from "../../app/games/keybeats/static/rhythm-attempt.js";

test("each bar has a new chord that holds its first note, and a longer level begins the same", () => {
  for (let openers = 0; openers < 6 ** 4; openers++) {
    const pads = [...openers.toString(6).padStart(4, "0")].map(Number);
    const sequence = pads.flatMap((pad) => [pad, 0, 3, 5]);
    const steps = arrange({ sequence });
    const bars = steps.filter((step) => step.beat === 0);
    equal(bars.length, 4);
    for (const [bar, { pad, chord }] of bars.entries()) {
      ok(chord.some((pitch) => (pitch + 12) % 12 === PAD_PITCHES[pad]));
      notDeepEqual(chord, bars[bar - 1]?.chord);
    }
    deepEqual(arrange({ sequence: sequence.slice(0, 9) }), steps.slice(0, 9));
  }
});

const RHYTHM = {
  level: 4,
  sequence: [0, 1, 2, 3],
  beats: [
    { at_ms: 0, held_ms: 600 },
    { at_ms: 800, held_ms: 200 },
    { at_ms: 1200, held_ms: 200 },
    { at_ms: 1600, held_ms: 200 },
  ],
};

test("a rhythm's steps keep their times, and its bars go by the beat", () => {
  const steps = arrange(RHYTHM);
  deepEqual(
    steps.map(({ at_ms, held_ms }) => ({ at_ms, held_ms })),
    RHYTHM.beats,
  );
  deepEqual(
    steps.map((step) => step.beat),
    [0, 2, 3, 0],
  );
});

test("each hold is judged at its release, and a missed note's is not", () => {
  const sent = [];
  const attempt = new RhythmAttempt(RHYTHM, (move) => sent.push(move.held_ms));
  const holds = [680, 119, 361].map((heldMs, pad) => {
    attempt.press(pad, RHYTHM.beats[pad].at_ms);
    return attempt.release(pad, RHYTHM.beats[pad].at_ms + heldMs);
  });
  deepEqual(holds, [
    { grade: "right", errorMs: 80, points: 5 },
    { grade: "near", errorMs: -81, points: 2 },
    { grade: "off", errorMs: 161, points: 0 },
  ]);
  attempt.press(5, 1600);
  deepEqual([attempt.release(5, 1800), attempt.holds, sent], [null, holds, [680, 119, 361, 0]]);
});

/** Starts on a fake `MIDIAccess` that has an input and an output of each name. */
function connect(names, sysexEnabled = true) {
  const [events, sent] = [[], []];
  const access = { sysexEnabled, inputs: new Map(), outputs: new Map() };
  function plug(name) {
    const send = (bytes) => sent.push({ name, bytes });
    access.inputs.set(name, { name, state: "connected" });
    access.outputs.set(name, { name, state: "connected", send });
    access.onstatechange?.();
  }
  names.forEach(plug);
  const devices = new MidiDevices(access, {
    onDown: (key, pad, time) => events.push(`${key.number} is pad ${pad} at ${time}`),
    onUp: (key, time) => events.push(`${key.number} up at ${time}`),
    onDevices() {},
  });
  devices.start();
  const play = (name, timeStamp, ...data) =>
    access.inputs.get(name).onmidimessage({ data: Uint8Array.from(data), timeStamp });
  return { access, devices, events, sent, plug, play };
}

test("notes and buttons play, once each, and clocks, knobs and pressure do not", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { devices, events, sent, play } = connect(["Keys"]);
  devices.learnt = [
    keyId({ device: "Keys", kind: "note", number: 60 }),
    keyId({ device: "Keys", kind: "control", number: 20 }),
  ];
  play("Keys", 100, 0x90, 60, 90);
  play("Keys", 101, 0x91, 60, 90);
  play("Keys", 150, 0xf8);
  play("Keys", 160, 0xa0, 60, 127);
  play("Keys", 170, 0xb0, 20, 70);
  play("Keys", 300, 0x90, 60, 0);
  play("Keys", 301, 0x81, 60, 64);
  play("Keys", 400, 0xb9, 20, 127);
  play("Keys", 500, 0xb9, 20, 0);
  play("Keys", 600, 0x99, 36, 1);
  context.mock.timers.tick(2000);
  deepEqual(events, [
    "60 is pad 0 at 100",
    "60 up at 300",
    "20 is pad 1 at 400",
    "20 up at 500",
    "36 is pad -1 at 600",
    "36 up at 2600",
  ]);
  deepEqual(sent, []);
});

test("of a Launchpad's two ports the second is used, whatever the system calls them", () => {
  for (const [id, first, second] of [
    [0x0c, "Launchpad X LPX DAW In", "Launchpad X LPX MIDI In"],
    [0x0c, "LPX MIDI", "MIDIOUT2 (LPX MIDI)"],
    [0x0d, "2- LPMiniMK3 MIDI", "MIDIOUT2 (2- LPMiniMK3 MIDI)"],
    [0x0d, "Launchpad Mini MK3 MIDI 1", "Launchpad Mini MK3 MIDI 2"],
    [0x0d, "Launchpad Mini MK3 LPMiniMK3 DA", "Launchpad Mini MK3 LPMiniMK3 MI"],
  ]) {
    deepEqual(
      [isProgrammerPort({ name: first }), isProgrammerPort({ name: second })],
      [false, true],
    );
    equal(modelOf({ name: second }).id, id);
  }
  equal(isProgrammerPort({ name: "MIDIOUT2 (LPProMK3 MIDI)" }), false);
});

test("a Launchpad that is plugged in is lit, plays with no learning, and is given back", () => {
  const { devices, events, sent, plug, play } = connect([]);
  const name = "Launchpad X LPX MIDI In";
  plug("Launchpad X LPX DAW In");
  plug(name);
  deepEqual(sent[0], { name, bytes: [240, 0, 32, 41, 2, 12, 14, 1, 247] });
  devices.show({ lit: [false, false, false, true], phase: "ready" });
  const { bytes } = sent.at(-1);
  deepEqual(bytes.slice(0, 12), [240, 0, 32, 41, 2, 12, 3, 3, 11, 0, 127, 20]);
  deepEqual(bytes.slice(-6), [3, 88, 127, 64, 0, 247]);
  equal(bytes.length, 7 + 64 * 5 + 1);
  ok(bytes.slice(1, -1).every((byte) => Number.isInteger(byte) && byte >= 0 && byte < 128));
  for (const note of [71, 54, 68, 11, 35, 28, 13, 44, 85]) play(name, 100, 0x90, note, 127);
  deepEqual(
    events.map((event) => event.split(" ")[3]),
    ["0", "1", "2", "3", "4", "5", "-1"],
  );
  devices.stop();
  deepEqual(sent.at(-1), { name, bytes: [240, 0, 32, 41, 2, 12, 14, 0, 247] });
  ok(sent.every((message) => message.name === name));
});

test("SysEx is asked for only with a Launchpad, which without it is a pad like any other", async () => {
  for (const [name, questions] of [
    ["Keys", [false]],
    ["MIDIOUT2 (LPX MIDI)", [false, true]],
  ]) {
    const { access, devices, sent } = connect([name], false);
    const asked = [];
    async function requestMIDIAccess({ sysex = false } = {}) {
      asked.push(sysex);
      if (sysex) throw new DOMException("Refused", "NotAllowedError");
      return access;
    }
    const value = { requestMIDIAccess };
    Object.defineProperty(globalThis, "navigator", { value, configurable: true });
    equal(await requestAccess(true), access);
    deepEqual([asked, sent, devices.hasOtherDevice], [questions, [], true]);
  }
});
