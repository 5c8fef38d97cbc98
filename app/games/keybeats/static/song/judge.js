/** The page's copy of how `song.py` judges a press. Tests hold the two together. */

/** @import {Move} from "#shared/types.js" */
/** @import {ChartNote, Level, Song, SongView} from "./types.js" */

export const WINDOWS_MS = { P: 50, G: 100, O: 160 };
export const POINTS = { P: 100, G: 70, O: 40, p: 50, g: 35, o: 20 };
export const UNPLAYED = ".";
export const STRAY_COST = 25;
export const FULL_SCORE = 10_000;
export const MIN_HELD_NOTE_MS = 700;
export const RELEASE_SLACK_MS = 200;
export const EARLIEST_MS = -1000;

/** @param {ChartNote} note */
export const isHeld = (note) => note.length_ms >= MIN_HELD_NOTE_MS;

/** @param {ChartNote} note */
export const endOf = (note) => note.at_ms + note.length_ms;

/** Returns the view of a run with no press yet. @param {Song} song @param {Level} level @returns {SongView} */
export function openingView({ id, title, charts }, level) {
  const notes = charts[level];
  const [marks, pressed_ms] = [UNPLAYED.repeat(notes.length), Array(6).fill(EARLIEST_MS)];
  return { song: id, title, level, notes, marks, strays: 0, pressed_ms };
}

/** Returns the index of the first note at or after a time. @param {ChartNote[]} notes @param {number} atMs */
export function firstFrom(notes, atMs) {
  let [low, high] = [0, notes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (notes[middle].at_ms < atMs) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Returns the index of the note that a press takes, or -1 for a stray.
 *
 * @param {Pick<SongView, "notes" | "marks">} view @param {number} pad @param {number} atMs
 */
export function nearestNote({ notes, marks }, pad, atMs) {
  let [nearest, distance] = [-1, WINDOWS_MS.O + 1];
  const end = firstFrom(notes, atMs + WINDOWS_MS.O + 1);
  for (let index = firstFrom(notes, atMs - WINDOWS_MS.O); index < end; index++) {
    const away = Math.abs(notes[index].at_ms - atMs);
    const isFree = (marks?.[index] ?? UNPLAYED) === UNPLAYED;
    if (notes[index].pad === pad && isFree && away < distance) [nearest, distance] = [index, away];
  }
  return nearest;
}

/** Returns the mark for a press that lies so far from its note. @param {number} errorMs */
export const gradeOf = (errorMs) =>
  Math.abs(errorMs) <= WINDOWS_MS.P ? "P" : Math.abs(errorMs) <= WINDOWS_MS.G ? "G" : "O";

/** @param {ChartNote} note @param {number} releasedMs */
export const isDropped = (note, releasedMs) =>
  isHeld(note) && endOf(note) - releasedMs > RELEASE_SLACK_MS;

/** Returns the points of some marks. @param {string} marks */
export function pointsOf(marks) {
  let points = 0;
  for (const mark of marks) points += POINTS[/** @type {keyof typeof POINTS} */ (mark)] ?? 0;
  return points;
}

/** @param {Pick<SongView, "marks" | "strays">} view */
export const scoreOf = ({ marks, strays }) =>
  Math.floor(
    (Math.max(0, pointsOf(marks) - STRAY_COST * strays) * FULL_SCORE) / (POINTS.P * marks.length),
  );

/** Returns the view after a press, or null if the rules forbid it. @param {SongView} view @param {Move} move */
export function applyPress(view, move) {
  const [pad, atMs] = [Number(move.press), Number(move.at_ms)];
  if (atMs < view.pressed_ms[pad]) return null;
  const pressed_ms = view.pressed_ms.map((last, each) => (each === pad ? atMs : last));
  const index = nearestNote(view, pad, atMs);
  if (index < 0) return { ...view, pressed_ms, strays: view.strays + 1 };
  const note = view.notes[index];
  const grade = gradeOf(atMs - note.at_ms);
  const mark = isDropped(note, atMs + Number(move.held_ms ?? 0)) ? grade.toLowerCase() : grade;
  return {
    ...view,
    pressed_ms,
    marks: view.marks.slice(0, index) + mark + view.marks.slice(index + 1),
  };
}

/** @type {import("#shared/types.js").Predict<SongView>} */
export function predict({ status, view }, move) {
  if (status !== "playing") return null;
  if (move.finish) return { status: "won" };
  const after = applyPress(view, move);
  return after && { view: after, score: scoreOf(after) };
}
