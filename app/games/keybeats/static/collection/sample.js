/** Plays the first few seconds of one track. */

import { SongClock } from "../song/clock.js";
import { accompaniment } from "../song/mix.js";
import { Scheduler } from "../song/scheduler.js";

const SAMPLE_MS = 6000;
const LEAD_MS = 300;
const TIMER_MS = 40;
/** A track that is quiet among the others must still be heard alone. */
const VELOCITY = 110;

/**
 * @param {import("../song/types.js").Track} track @param {() => void} onEnd
 * @returns {() => void} Ends it early.
 */
export function playSample(track, onEnd) {
  const startMs = track.notes[0][0];
  /** @type {typeof track.notes} */
  const notes = track.notes
    .filter(([atMs]) => atMs < startMs + SAMPLE_MS)
    .map(([atMs, lengthMs, pitch]) => [atMs, Math.min(lengthMs, SAMPLE_MS), pitch, VELOCITY]);
  const lastMs = Math.max(...notes.map(([atMs, lengthMs]) => atMs + lengthMs));
  const clock = new SongClock(startMs - LEAD_MS, 1, 0);
  const music = { tracks: [{ ...track, notes }], tune: 0, beats_ms: [], bars: [] };
  const scheduler = new Scheduler(clock, accompaniment(music, []));
  const timer = setInterval(() => {
    clock.follow();
    scheduler.advance();
    if (clock.at() > Math.min(lastMs + LEAD_MS, startMs + SAMPLE_MS)) stop();
  }, TIMER_MS);

  function stop() {
    clearInterval(timer);
    scheduler.silence();
    onEnd();
  }
  return stop;
}
