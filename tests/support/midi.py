"""A fake `MIDIAccess`, with one device in place of NAME."""

FAKE_MIDI = """
const port = () => ({ name: "NAME", state: "connected", send: (bytes) => sent.push(bytes) });
const access = { inputs: new Map([[1, port()]]), outputs: new Map([[1, port()]]) };
window.sent = [];
window.isListening = () => Boolean(access.inputs.get(1).onmidimessage);
window.sendMidi = (data, timeStamp) => access.inputs.get(1).onmidimessage({ data, timeStamp });
window.strike = (notes) => notes.forEach((note) => {
  for (const velocity of [100, 0]) {
    access.inputs.get(1).onmidimessage({ data: [0x90, note, velocity], timeStamp: performance.now() });
  }
});
navigator.requestMIDIAccess = async ({ sysex } = {}) => Object.assign(access, { sysexEnabled: sysex });
navigator.permissions.query = async () => ({ state: "granted" });
"""
