/** Runs the song page: the chosen song, its cover, and the run or practice that is under way. */

import { writeAddress } from "#frame/address.js";
import { showPlayLabel, showStats } from "#frame/display.js";
import { send } from "#shared/api.js";
import { find, findAll, setText } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { setStatus, toastError } from "#shared/messages.js";
import { readStored, writeStored } from "#shared/storage.js";
import { DELAY_KEY } from "./clock.js";
import { applyPress, endOf, firstFrom, openingView, UNPLAYED } from "./judge.js";
import { loadMusic, loadSong } from "./library.js";
import { describeSong } from "./picker.js";
import { Run } from "./run.js";
import { accuracyOf, showDetails } from "./summary.js";

/** @import {Play} from "#shared/types.js" */
/** @import {Part} from "./practice.js" */
/** @import {Level, Music, Song, SongView} from "./types.js" */

export const CHOICE_KEY = "keybeats:song";
/** A waiting board shows its next note this long before the line. */
const PREVIEW_MS = 300;

/** @param {string} name */
const part = (name) => find(`#cover [data-part=${name}]`);

/** What the cover's button says. */
const ACTIONS = { start: t("Start"), resume: t("Go on"), again: t("Play again") };

/** Tells whether the lanes are out of sight, so that no song may start. */
const isCovered = () => document.hidden || Boolean(document.querySelector(":modal"));

/** @param {Pick<Play<SongView>, "score" | "view">} play @param {number} [least] How many notes have gone by. */
export function stats({ score, view: { marks } }, least = 0) {
  let passed = marks.length;
  while (passed > least && marks[passed - 1] === UNPLAYED) passed--;
  return {
    [t("Score")]: score,
    [t("Accuracy")]: passed ? accuracyOf(marks.slice(0, passed)) : "–",
  };
}

export class SongPlayer {
  /** The song that Start deals. @type {Song | null} */
  song = null;
  /** @type {Level} */
  level = "easy";
  /** @type {Run | null} */
  run = null;
  #game;
  #highway;
  #openDelay;
  /** The open play's. @type {Music | null} */
  #music = null;
  /** @type {Part | null} */
  #practice = null;
  #resumeMs = 0;
  /** @type {number[]} */
  #errorsMs = [];
  #isDealing = false;
  /** Counts what was asked for, so that a song which arrives late replaces no later choice. */
  #requests = 0;

  /**
   * @param {import("#frame/game.js").Game<SongView>} game @param {import("./highway.js").Highway} highway
   * @param {() => void} openDelay
   */
  constructor(game, highway, openDelay) {
    this.#game = game;
    this.#highway = highway;
    this.#openDelay = openDelay;
  }

  /** Shows a song, ready to start. @param {string} id @param {Level} level */
  async choose(id, level) {
    const request = ++this.#requests;
    const song = await loadSong(id);
    if (request !== this.#requests) return;
    this.#leave();
    [this.song, this.level, this.#game.variant] = [song, level, `${song.id}/${level}`];
    // A player's own song is private, and the next person at this computer could not load it.
    writeStored(CHOICE_KEY, `${song.composer ? song.id : ""}/${level}`);
    writeAddress(null, this.#game.variant);
    const view = openingView(song, level);
    showStats(stats({ score: 0, view }));
    showPlayLabel(null);
    this.#showCover(view, song, "start");
  }

  /** Does what Enter does: starts, goes on after a pause, or plays again. */
  start() {
    if (this.run || isCovered()) return;
    if (this.#practice) return this.practise(this.#practice);
    if (this.#game.play?.status !== "playing") return void this.restart();
    if (this.#music) this.#begin(this.#music);
  }

  /** Starts from the top with a new deal. */
  async restart() {
    if (this.#practice) return this.practise(this.#practice);
    if (this.#isDealing || this.#game.contest || !this.#game.variant) return;
    this.#finishIfOver();
    const rival = this.#game.play?.rival?.play;
    this.#isDealing = true;
    this.#leave();
    setStatus("");
    await this.#game.newGame(undefined, rival ? { rival } : {});
    this.#isDealing = false;
    if (!this.#game.play) this.stop();
  }

  pause() {
    this.#finishIfOver();
    if (!this.run) return;
    this.#resumeMs = this.run.resumeMs;
    this.#halt();
    const view = this.#game.play?.view ?? (this.song && openingView(this.song, this.level));
    if (view) this.#showCover(view, this.song ?? {}, "resume", true);
  }

  /** Ends the run or the practice, and shows its song again. */
  stop() {
    if (this.song) return this.choose(this.song.id, this.level);
    this.#leave();
    find("#choose-song").click();
  }

  /** Shows a play that was opened, or that has changed elsewhere. @param {Play<SongView>} play */
  async open(play, isJump = false) {
    const [request, { view }] = [++this.#requests, play];
    const startsAtOnce = !isJump && (this.#isDealing || (play.room && !play.turn));
    this.close();
    this.#resumeMs = play.turn ? Math.max(0, ...view.pressed_ms) + 1 : 0;
    if (play.status !== "playing") this.showEnd(play);
    const music = await loadMusic(view).catch(toastError);
    if (request !== this.#requests || !music || this.#game.play?.id !== play.id) return;
    [this.#music, this.level] = [music, view.level];
    this.song = music.id ? /** @type {Song} */ (music) : null;
    find("#result").classList.toggle("private-song", !music.composer && !music.shared);
    if (play.status !== "playing") {
      // The card may have been closed before the song arrived.
      return find("#last-result").hidden ? this.#preview(view, music) : this.showCoverAfterResult();
    }
    if (startsAtOnce && !isCovered()) this.#begin(music);
    else this.#showCover(view, music, play.turn ? "resume" : "start", true);
  }

  /** The open play is gone. */
  close() {
    this.#halt();
    [this.#music, this.#practice, this.#resumeMs, this.#errorsMs] = [null, null, 0, []];
    find("#cover").hidden = true;
  }

  /** @param {Play<SongView>} play */
  showEnd({ view }) {
    this.#halt();
    setStatus(this.#titleOf(view));
    showDetails(view, this.#errorsMs, this.#openDelay);
  }

  /** Puts the song's cover, with its levels, in place of a result card that was closed. */
  showCoverAfterResult() {
    const { play } = this.#game;
    if (play && play.status !== "playing" && this.song)
      this.#showCover(play.view, this.song, "again");
  }

  /** Loops a part of the song. It is judged here alone, and nothing is stored. @param {Part} wanted */
  practise(wanted) {
    const { song, level } = this;
    if (!song) return;
    this.#leave();
    this.#practice = wanted;
    let view = openingView(song, level);
    const [first, end] = [wanted.fromMs, wanted.toMs].map((atMs) => firstFrom(view.notes, atMs));
    // The notes around the part count as played, so that they neither fall nor can be hit.
    view.marks =
      "P".repeat(first) + view.marks.slice(first, end).padEnd(view.notes.length - first, "P");
    const showAccuracy = () => {
      const marks = view.marks.slice(first, end);
      showStats({ ...stats({ score: 0, view: { ...view, marks } }), [t("Score")]: "–" });
    };
    showAccuracy();
    writeAddress(null, this.#game.variant);
    setText(find("#occasion"), t("Practice: no rank"));
    this.#startRun({
      ...wanted,
      combo: 0,
      music: song,
      view: () => view,
      move: (move) => {
        view = applyPress(view, move) ?? view;
        showAccuracy();
      },
      onEnd: () => {
        this.practise(wanted);
        setStatus(
          t("Last time round: {accuracy}", { accuracy: accuracyOf(view.marks.slice(first, end)) }),
        );
      },
    });
  }

  /** @param {Music} music */
  #begin(music) {
    const game = this.#game;
    const { id, view } = /** @type {Play<SongView>} */ (game.play);
    const isOpen = () => game.play?.id === id;
    setStatus(this.#titleOf(view));
    this.#startRun({
      music,
      fromMs: this.#resumeMs,
      errorsMs: this.#errorsMs,
      onMiss: (passed) => game.play && showStats(stats(game.play, passed)),
      view: () => (isOpen() && game.play?.view) || view,
      move: (move) => isOpen() && game.move(move),
      onEnd: () => {
        this.run = null;
        game.move({ finish: true });
      },
    });
  }

  /** @param {Omit<import("./run.js").RunOptions, "highway" | "delayMs">} options */
  #startRun(options) {
    find("#cover").hidden = true;
    // On the button that started it, Space or Enter would press that button again.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.run = new Run({ ...options, highway: this.#highway, delayMs: readStored(DELAY_KEY, 0) });
    this.#showPhase("listening");
  }

  /** A run whose last note is past counts, though its player does not hear the music out. */
  #finishIfOver() {
    if (!this.run?.isOver || this.#practice) return;
    this.#halt();
    this.#game.move({ finish: true });
  }

  #halt() {
    const { run } = this;
    this.run = null;
    run?.stop();
    this.#showPhase("ready");
  }

  /** @param {"ready" | "listening"} phase */
  #showPhase(phase) {
    this.#highway.element.dataset.phase = phase;
    find("#pause").toggleAttribute("disabled", phase === "ready");
  }

  /** Closes the open play. An unfinished one is given up, or it would be offered again. */
  #leave() {
    this.#halt();
    const { play, drained } = this.#game;
    this.#game.close();
    if (play?.status !== "playing" || !play.turn) return;
    drained?.then(() => send("POST", `/plays/${play.id}/leave`)).catch(() => {});
  }

  /** A play stores its song's title in English. @param {SongView} view */
  #titleOf({ song, title }) {
    return this.song?.id === song ? this.song.title : title;
  }

  /** @param {SongView} view @param {Partial<Music>} music */
  #preview({ notes, marks }, music) {
    const next = notes[firstFrom(notes, this.#resumeMs)]?.at_ms ?? endOf(notes[notes.length - 1]);
    const beats = music.beats_ms ? /** @type {Music} */ (music) : null;
    this.#highway.draw({ notes, marks, atMs: next - PREVIEW_MS, music: beats });
  }

  /** @param {SongView} view @param {Partial<Song>} song @param {keyof typeof ACTIONS} action */
  #showCover(view, song, action, isUnderWay = false) {
    setText(part("title"), this.#titleOf(view));
    setText(part("about"), describeSong(song));
    setText(part("start"), ACTIONS[action]);
    setStatus(isUnderWay && action === "resume" ? t("Paused.") : "");
    part("levels").hidden = isUnderWay;
    part("stop").hidden = !isUnderWay || action !== "resume" || Boolean(this.#game.contest);
    for (const button of findAll("[data-level]"))
      button.setAttribute("aria-pressed", String(button.dataset.level === view.level));
    find("#cover").hidden = false;
    this.#preview(view, song);
  }
}
