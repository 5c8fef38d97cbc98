/** Divides a song into the notes that the player sounds, and the accompaniment. */

import { loudness, noteSound } from "./voices.js";

/** @import {Sound} from "#shared/audio.js" */
/** @import {ChartNote, Music} from "./types.js" */
/** @typedef {{atMs: number, lengthMs: number, sound: Sound}} TimedSound */

/** The tune is this loud whatever a file says, so that a hit is always heard. */
const TUNE_GAIN = 0.7;
/** All that the accompaniment strikes at one moment is together no louder than this. */
const MAX_BACKING_GAIN = 1.5;
const MOMENT_MS = 250;
/** More notes than this in one moment add nothing but work for a phone. */
const MAX_NOTES_PER_MOMENT = 24;

/** Returns the sound that hitting a note makes. @param {Music} music @param {number} pitch */
export const hitSound = (music, pitch) => noteSound(music.tracks[music.tune], pitch, TUNE_GAIN);

/**
 * Returns, in order, every note that the chart lacks. So an easy chart still gives the whole tune.
 *
 * @param {Music} music @param {ChartNote[]} chart @returns {TimedSound[]}
 */
export function accompaniment({ tracks, tune }, chart) {
  const charted = new Set(chart.map(({ at_ms, pitch }) => `${at_ms} ${pitch}`));
  /** @type {Map<number, {track: Music["tracks"][0], note: import("./types.js").Note}[]>} */
  const moments = new Map();
  for (const [index, track] of tracks.entries()) {
    for (const note of track.notes) {
      // Another instrument that doubles a note would fill the gap that a miss leaves.
      const canDouble = index === tune || !(track.is_drums || tracks[tune].is_drums);
      if (canDouble && charted.has(`${note[0]} ${note[2]}`)) continue;
      const moment = Math.floor(note[0] / MOMENT_MS);
      if (!moments.get(moment)?.push({ track, note })) moments.set(moment, [{ track, note }]);
    }
  }
  const sounds = [...moments.values()].flatMap((all) => {
    const kept = all.sort((a, b) => b.note[3] - a.note[3]).slice(0, MAX_NOTES_PER_MOMENT);
    const total = kept.reduce((sum, { note }) => sum + loudness(note[3]), 0);
    const scale = Math.min(0.8, MAX_BACKING_GAIN / total);
    return kept.map(({ track, note: [atMs, lengthMs, pitch, velocity] }) => {
      return { atMs, lengthMs, sound: noteSound(track, pitch, scale * loudness(velocity)) };
    });
  });
  return sounds.sort((a, b) => a.atMs - b.atMs);
}
