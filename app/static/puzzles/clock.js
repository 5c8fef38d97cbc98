/** The time that a puzzle has taken. It starts with the first move, and stops while unseen. */

import { onPlayShown, showExtraStat } from "../frame/display.js";
import { request } from "../shared/api.js";
import { formatDuration } from "../shared/dom.js";
import { readStored, writeStored } from "../shared/storage.js";

/** @import {Play} from "../shared/types.js" */
/** @typedef {{id: string, turn: number, ms: number}} Timing */

const KEY = "times";
const TIMINGS_KEPT = 30;
const TICK_MS = 250;
/** A longer pause between two moves is a break, and counts only this much. */
const LONGEST_PAUSE_MS = 120_000;

/** Adds up the pauses between logged moves. @param {{at_ms: number}[]} moves */
export const timeOfMoves = (moves) =>
  moves
    .slice(1)
    .reduce(
      (sum, { at_ms }, last) => sum + Math.min(LONGEST_PAUSE_MS, at_ms - moves[last].at_ms),
      0,
    );

/** @returns {Timing[]} */
const storedTimings = () => readStored(KEY, []);

/** The open play's. @type {Timing} */
let timing = { id: "", turn: 0, ms: 0 };

/** Returns the open play's time, or an empty string if this browser has not timed it. */
export const timeTaken = () => (timing.ms < 1000 ? "" : formatDuration(timing.ms));

/**
 * Shows the open play's time beside its score.
 *
 * @returns {(fork: Play) => void} Lets a fork that is about to open go on with that time.
 */
export function setUpClock() {
  let [isRunning, tickedAt, pauseMs] = [false, 0, 0];

  function tick() {
    const now = performance.now();
    const passedMs = Math.min(now - tickedAt, LONGEST_PAUSE_MS - pauseMs, 8 * TICK_MS);
    tickedAt = now;
    if (isRunning && !document.hidden) {
      timing.ms += passedMs;
      pauseMs += passedMs;
    }
    showExtraStat("Time", formatDuration(timing.ms));
  }

  function store() {
    if (!timing.turn) return;
    const others = storedTimings().filter(({ id }) => id !== timing.id);
    writeStored(KEY, [timing, ...others].slice(0, TIMINGS_KEPT));
  }

  /** Takes the time of moves that were made elsewhere from the log. @param {Timing} behind */
  async function catchUp(behind) {
    const replay = await request("GET", `/plays/${behind.id}/replay`).catch(() => null);
    if (replay) behind.ms = Math.max(behind.ms, timeOfMoves(replay.moves));
  }

  onPlayShown((play) => {
    tick();
    if (play?.id !== timing.id) {
      store();
      const fresh = { id: play?.id ?? "", turn: 0, ms: 0 };
      timing = storedTimings().find(({ id }) => id === fresh.id) ?? fresh;
      pauseMs = 0;
    }
    const turn = play?.turn ?? 0;
    if (turn > timing.turn + 1) catchUp(timing);
    if (turn !== timing.turn) pauseMs = 0;
    timing.turn = turn;
    isRunning = turn > 0 && play?.status === "playing";
    tick();
  });
  document.addEventListener("visibilitychange", store);
  addEventListener("pagehide", store);
  setInterval(tick, TICK_MS);
  tick();
  return ({ id, turn }) => Object.assign(timing, { id, turn });
}
