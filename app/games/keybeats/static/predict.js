/** The page's copy of the KeyBeats rules. Only practice knows the next level's new note. */

import { spendRepeat } from "#memory/rounds.js";
import { FREE_REPEATS, withNextStep, withoutUpcoming } from "#memory/upcoming.js";

/** @import {Play, Predict} from "#shared/types.js" */
/** @typedef {"perfect" | "great" | "good" | "miss"} Grade */

/**
 * @typedef {object} KeyBeatsView
 * @property {number[]} sequence
 * @property {number} position
 * @property {number} level
 * @property {number} lives
 * @property {string} [upcoming] In practice, each later level's new note.
 * @property {{at_ms: number, held_ms: number}[]} [beats] This and the rest only in `rhythm`.
 * @property {number[]} [played_ms]
 * @property {number} [pending] This attempt's points, which count once the level is complete.
 * @property {Record<Grade | "early" | "late", number>} [tally]
 * @property {string} [upcoming_lengths] In practice, how many beats each upcoming note lasts.
 */

export const NOTE_MS = 320;
export const GAP_MS = 130;
export const BEAT_MS = 400;
/** The silence that ends each note in `rhythm`. */
export const REST_MS = 200;
export const LEVEL_POINTS = 10;
/** @type {[Grade, number][]} */
export const WINDOWS_MS = [
  ["perfect", 45],
  ["great", 90],
  ["good", 180],
];
export const GRADE_POINTS = { perfect: 10, great: 7, good: 4 };
/** The largest error in a note's length, in milliseconds, and the points for it. */
export const HOLD_POINTS = [
  [80, 5],
  [160, 2],
];

/**
 * Grades the note that follows those played at `earlier`, and says how late it is.
 *
 * @param {KeyBeatsView} view @param {number[]} earlier @param {number} pad @param {number} atMs
 * @returns {{grade: Grade, errorMs: number}}
 */
export function judge({ sequence, beats = [] }, earlier, pad, atMs) {
  const index = earlier.length;
  if (pad !== sequence[index]) return { grade: "miss", errorMs: 0 };
  if (!index) return { grade: "perfect", errorMs: 0 };
  const sinceFirst = atMs - earlier[0] - beats[index].at_ms;
  const sincePrevious = atMs - earlier[index - 1] - (beats[index].at_ms - beats[index - 1].at_ms);
  const errorMs = Math.abs(sinceFirst) < Math.abs(sincePrevious) ? sinceFirst : sincePrevious;
  return { grade: WINDOWS_MS.find(([, ms]) => Math.abs(errorMs) <= ms)?.[0] ?? "miss", errorMs };
}

/** @type {Predict<KeyBeatsView>} */
export function predict(play, move) {
  const { view } = play;
  if (play.status !== "playing" || view.position === view.level) return null;
  if (move.again) return { view: resetAttempt(view), repeats_left: spendRepeat(play) };
  if (view.beats)
    return timedPress(play, Number(move.press), Number(move.at_ms), Number(move.held_ms));
  if (move.press !== view.sequence[view.position]) return loseLife(view);
  return advance(play, view, LEVEL_POINTS * view.level);
}

/**
 * @param {Play<KeyBeatsView>} play @param {number} pad @param {number} atMs @param {number} heldMs
 */
function timedPress(play, pad, atMs, heldMs) {
  const view = /** @type {Required<KeyBeatsView>} */ (play.view);
  const { grade, errorMs } = judge(view, view.played_ms, pad, atMs);
  const tally = { ...view.tally, [grade]: view.tally[grade] + 1 };
  if (grade !== "perfect" && errorMs) tally[errorMs < 0 ? "early" : "late"] += 1;
  if (grade === "miss") return loseLife({ ...view, tally });
  const holdError = Math.abs(heldMs - view.beats[view.position].held_ms);
  const holdPoints = HOLD_POINTS.find(([ms]) => holdError <= ms)?.[1] ?? 0;
  const pending = view.pending + view.level * (GRADE_POINTS[grade] + holdPoints);
  return advance(play, { ...view, tally, pending, played_ms: [...view.played_ms, atMs] }, pending);
}

/** @param {Play} play @param {KeyBeatsView} before @param {number} levelPoints */
function advance({ score }, before, levelPoints) {
  const view = { ...before, position: before.position + 1 };
  if (view.position < view.level) return { view };
  if (!view.upcoming) return { view, score: score + levelPoints };
  return { view: nextLevel(view), score: score + levelPoints, repeats_left: FREE_REPEATS };
}

/** @param {KeyBeatsView} before @returns {KeyBeatsView} */
export function nextLevel(before) {
  const { level, beats, upcoming_lengths: lengths } = before;
  const view = { ...resetAttempt(withNextStep(before)), level: level + 1 };
  if (!beats || !lengths) return view;
  const last = beats[level - 1];
  const beat = {
    at_ms: last.at_ms + last.held_ms + REST_MS,
    held_ms: Number(lengths[0]) * BEAT_MS - REST_MS,
  };
  return { ...view, beats: [...beats, beat], upcoming_lengths: lengths.slice(1) };
}

/** @param {KeyBeatsView} view @returns {ReturnType<Predict<KeyBeatsView>>} */
function loseLife(view) {
  const after = { ...resetAttempt(view), lives: view.lives - 1 };
  if (after.lives) return { view: after, status: "playing" };
  return { view: withoutUpcoming(after), status: "lost" };
}

/** @param {KeyBeatsView} view */
const resetAttempt = (view) => ({
  ...view,
  position: 0,
  ...(view.beats && { played_ms: [], pending: 0 }),
});
