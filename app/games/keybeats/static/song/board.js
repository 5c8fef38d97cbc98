/** Draws a run of a song in a replay, in time with its music. */

import { playSound } from "#shared/audio.js";
import { t, tc } from "#shared/i18n.js";
import { readStored } from "#shared/storage.js";
import { DELAY_KEY, SongClock } from "./clock.js";
import { createHighway } from "./highway.js";
import { applyPress, endOf, firstFrom, gradeOf, nearestNote, UNPLAYED } from "./judge.js";
import { loadMusic } from "./library.js";
import { accompaniment, hitSound } from "./mix.js";
import { Scheduler } from "./scheduler.js";

/** @import {Move, Play} from "#shared/types.js" */
/** @import {Music, SongView} from "./types.js" */

const LEVEL_NAMES = { easy: t("Easy"), normal: t("Normal"), hard: t("Hard") };
const LEAD_MS = 1200;
const TAP_MS = 110;
/** Faster than this, the music would be only noise. */
const MAX_HEARD_SPEED = 2;

/** @param {HTMLElement} root @returns {import("#shared/types.js").Board<SongView>} */
export function createBoard(root) {
  const highway = createHighway(root);
  /** The run as far as it is shown. @type {SongView | undefined} */
  let view;
  /** @type {Music | null} */
  let music = null;
  /** @type {{clock: SongClock, backing: Scheduler} | null} */
  let playing = null;
  let [atMs, speed, frame] = [0, 1, 0];

  function draw() {
    playing?.clock.follow();
    playing?.backing.advance();
    atMs = playing?.clock.at() ?? atMs;
    if (view) highway.draw({ notes: view.notes, marks: view.marks, atMs, music });
    if (playing) frame = requestAnimationFrame(draw);
  }

  function stop() {
    cancelAnimationFrame(frame);
    playing?.backing.silence();
    playing = null;
  }

  function run() {
    stop();
    const clock = new SongClock(atMs, speed, readStored(DELAY_KEY, 0));
    const sounds =
      music && view && speed <= MAX_HEARD_SPEED ? accompaniment(music, view.notes) : [];
    playing = { clock, backing: new Scheduler(clock, sounds) };
    draw();
  }

  /** Goes to a position. A replay has no marks, so all earlier notes are left out. @param {Play<SongView>} play */
  function jumpTo(play) {
    const { notes, pressed_ms } = play.view;
    if (!view)
      loadMusic(play.view).then(
        (loaded) => (music = loaded),
        () => {},
      );
    stop();
    atMs = play.turn ? Math.max(...pressed_ms) : notes[0].at_ms - LEAD_MS;
    const marks = "P"
      .repeat(play.turn ? firstFrom(notes, atMs + 60) : 0)
      .padEnd(notes.length, UNPLAYED);
    view = { ...play.view, marks: play.view.marks ?? marks };
    draw();
  }

  /** @param {SongView} before @param {Move} move */
  function showPress(before, move) {
    const [pad, pressedMs] = [Number(move.press), Number(move.at_ms)];
    const note = before.notes[nearestNote(before, pad, pressedMs)];
    highway.tap(pad, Math.max(TAP_MS, Number(move.held_ms ?? 0)) / speed);
    if (!note) return highway.showVerdict("stray", pad);
    highway.showVerdict(gradeOf(pressedMs - note.at_ms), pad, pressedMs - note.at_ms);
    if (music && speed <= MAX_HEARD_SPEED)
      playSound(hitSound(music, note.pitch), note.length_ms / speed / 1000);
  }

  return {
    stats: ({ score, view }) => ({
      [t("Score")]: score,
      [tc("difficulty", "Level")]: LEVEL_NAMES[view.level],
    }),
    show(play, move) {
      if (move?.event === "resume") return run();
      if (!view || !playing || move?.press === undefined) return jumpTo(play);
      showPress(view, move);
      view = applyPress(view, move) ?? view;
    },
    msUntil(move) {
      const lastMs = move.finish && view ? endOf(view.notes[view.notes.length - 1]) : atMs;
      return Math.max(0, Number(move.at_ms ?? lastMs) - (playing?.clock.at() ?? atMs)) / speed;
    },
    setSpeed(wanted) {
      speed = wanted;
      if (playing) run();
    },
  };
}
