/** Plays the draft to its end, and while it records adds a count-in and a click. */

import { randomId } from "#shared/api.js";
import { runningContext } from "#shared/audio.js";
import { readStored } from "#shared/storage.js";
import { DELAY_KEY, SongClock } from "../song/clock.js";
import { click, Scheduler } from "../song/scheduler.js";
import { noteSound } from "../song/voices.js";
import { endTick, padsOf, TICKS_PER_BAR, TICKS_PER_BEAT, tickMs, toSong } from "./draft.js";

/** @import {Draft, Layer} from "./draft.js" */
/** @import {DraftStore} from "./store.js" */
/** @import {Take} from "./take.js" */

const GAIN = 0.6;
const LEAD_MS = 150;
const TIMER_MS = 25;

/** @param {Draft} draft @param {Layer} layer @param {number} pad */
export function padSound(draft, layer, pad) {
  const track = { program: draft.program, is_drums: layer === "drums" };
  return noteSound(track, padsOf(draft, layer)[pad][1], GAIN);
}

/** @param {Draft} draft @param {number} fromTick @param {boolean} hasClick */
function soundsOf(draft, fromTick, hasClick) {
  const sounds = toSong(draft).tracks.flatMap((track) =>
    track.notes
      .filter(([atMs]) => atMs >= Math.round(fromTick * tickMs(draft)))
      .map(([atMs, lengthMs, pitch]) => ({ atMs, lengthMs, sound: noteSound(track, pitch, GAIN) })),
  );
  if (hasClick) {
    for (let tick = fromTick - TICKS_PER_BAR; tick < endTick(draft); tick += TICKS_PER_BEAT) {
      sounds.push(click(tick * tickMs(draft), tick % TICKS_PER_BAR === 0));
    }
  }
  return sounds.sort((a, b) => a.atMs - b.atMs);
}

export class Transport {
  #store;
  #onChange;
  /**
   * @type {{draft: Draft, fromTick: number, clock: SongClock, scheduler: Scheduler, timer: number,
   *   take: Take | undefined, group: string} | null}
   */
  #run = null;

  /** @param {DraftStore} store @param {() => void} onChange Called at each start and stop. */
  constructor(store, onChange) {
    this.#store = store;
    this.#onChange = onChange;
  }

  get state() {
    if (!this.#run) return "stopped";
    return this.#run.take ? "recording" : "listening";
  }

  /** What is heard now, in ticks. During a count-in it lies before the start. */
  get tick() {
    return this.#run ? this.#run.clock.at() / tickMs(this.#run.draft) : 0;
  }

  /** @param {number} fromTick @param {Take} [take] */
  start(fromTick, take) {
    this.stop();
    const { draft } = this.#store;
    const delayMs = readStored(DELAY_KEY, 0);
    const firstMs = (fromTick - (take ? TICKS_PER_BAR : 0)) * tickMs(draft);
    // The first sound must still lie ahead when it is handed to a slow speaker.
    const lagMs = Math.max(0, delayMs) + 1000 * (runningContext()?.outputLatency || 0);
    const clock = new SongClock(firstMs - LEAD_MS - lagMs, 1, delayMs);
    const scheduler = new Scheduler(clock, soundsOf(draft, fromTick, Boolean(take)));
    const timer = setInterval(() => this.#advance(), TIMER_MS);
    this.#run = { draft, fromTick, clock, scheduler, timer, take, group: randomId() };
    this.#advance();
    this.#onChange();
  }

  stop() {
    const run = this.#run;
    if (!run) return;
    for (const pad of run.take?.heldPads ?? []) this.note("release", pad, performance.now());
    clearInterval(run.timer);
    run.scheduler.silence();
    this.#run = null;
    this.#onChange();
  }

  /**
   * Records a pad's press or release, if a recording runs.
   *
   * @param {"press" | "release"} kind @param {number} pad @param {number} time The page's.
   */
  note(kind, pad, time) {
    if (!this.#run?.take) return;
    const { take, clock, group } = this.#run;
    this.#store.edit((draft) => take[kind](draft, pad, clock.at(time)), group);
  }

  /** Lets a listener hear an edit, and stops if the time itself has changed. @param {Draft} draft */
  follow(draft) {
    const run = this.#run;
    if (!run) return;
    const { id, bpm, bars } = run.draft;
    if (draft.id !== id || draft.bpm !== bpm || draft.bars !== bars) {
      run.take = undefined;
      this.stop();
    } else if (!run.take && JSON.stringify(draft) !== JSON.stringify(run.draft)) {
      run.scheduler.silence();
      run.scheduler = new Scheduler(run.clock, soundsOf(draft, run.fromTick, false));
      run.draft = draft;
    }
  }

  #advance() {
    if (!this.#run) return;
    this.#run.clock.follow();
    this.#run.scheduler.advance();
    if (this.tick >= endTick(this.#run.draft)) this.stop();
  }
}
