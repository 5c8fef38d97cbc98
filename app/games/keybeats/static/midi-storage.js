/** Holds the MIDI keys that were learnt, for as long as MIDI is switched on. */
export const MIDI_STORAGE_KEY = "keybeats:midi";
