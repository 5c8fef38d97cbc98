/** Follows a wall. */

import { t } from "../shared/i18n.js";
import { pageData } from "../shared/page.js";
import { subscribe } from "../shared/stream.js";

/** @import {Scene} from "./matrix/scene.js" */
/** @typedef {{at_ms: number, rows: number[]}} Frame */

/**
 * What draws a wall's lamps on the page.
 *
 * @typedef {object} Lamps
 * @property {(frames: Frame[], clock: () => number, isAudible: boolean) => void} play
 * @property {(colours: string[] | null) => void} paint
 */

/**
 * @template [V=any]
 * @typedef {object} WallPlay
 * @property {string} game
 * @property {string} title
 * @property {boolean} has_lamps
 * @property {number} started_ms
 * @property {(string | null)[]} names
 * @property {number} streak
 * @property {number | null} streak_seat
 * @property {number | null} turn_ends_ms
 * @property {V} view What anybody may see of it.
 */

/**
 * @typedef {object} Evening
 * @property {"open" | "paused" | "blacked_out" | "closed"} state
 * @property {string | null} opens_at
 * @property {WallPlay | null} play
 * @property {{name: string | null, is_away: boolean, is_called: boolean}[]} next
 * @property {number} queue_length
 * @property {{name: string | null, score: number}[]} best
 * @property {WallGame | null} best_game
 * @property {WallGame[]} games Those on offer.
 */

/** @typedef {{id: string, title: string, unit: string, is_solo: boolean}} WallGame */

/** How often a queueing phone tells the server that it is still there. */
export const QUEUE_POLL_MS = 1000;
export const WALL_REMOVED = t("This wall was removed.");
export const CODE_EXPIRED = t("This code has expired. Scan the one at the wall to play.");
/** For a page that draws none. @type {Lamps} */
export const NO_LAMPS = { play() {}, paint() {} };
const DARK_FRAMES = [{ at_ms: 0, rows: [0, 0, 0] }];

/** Returns a wall's path in the API. @param {string} name */
export const wallPath = (name) => `/walls/${encodeURIComponent(name)}`;

/** All of a wall's watchers share its events, so those are in English. @param {Evening} evening */
function translateTitles({ play, best_game, games }) {
  const titles = JSON.parse(document.body.dataset.titles ?? "{}");
  if (play) play.title = titles[play.game] ?? play.title;
  for (const game of [best_game, ...games]) if (game) game.title = titles[game.id] ?? game.title;
}

/** Keeps a wall's latest event, and shows its frames on the lamps. */
export class WallWatcher {
  /** @type {Evening | null} */
  evening = null;
  /** What a matrix shows, if that was asked for. @type {Scene[]} */
  scenes = [];
  /** @type {Frame[]} */
  #frames = DARK_FRAMES;
  /** @type {string[] | null} */
  #colours = null;
  #offset = 0;
  #isLighting = true;
  #unsubscribe = () => {};
  #name;
  #lamps;
  #isAudible;

  /**
   * @param {string} name @param {Lamps} lamps
   * @param {(evening: Evening | null) => boolean} [isAudible] Whether the lamps are heard just now.
   */
  constructor(name, lamps, isAudible = () => false) {
    this.#name = name;
    this.#lamps = lamps;
    this.#isAudible = isAudible;
  }

  /** Returns the server's time. */
  now = () => performance.now() + this.#offset;

  /**
   * Follows the wall, in place of any earlier stream.
   *
   * @param {object} options
   * @param {(evening: Evening) => void} options.onEvening
   * @param {(isRemoved: boolean) => void} options.onRefused The wall is gone, or else the page's
   *   key or code does not open it.
   * @param {Record<string, string>} [options.headers]
   * @param {boolean} [options.wantsScenes]
   */
  start({ onEvening, onRefused, headers, wantsScenes }) {
    /** @param {{now_ms: number, frames: Frame[], colours: string[], evening: Evening, scenes?: Scene[]}} event */
    const take = ({ now_ms, frames, colours, evening, scenes = [] }) => {
      translateTitles(evening);
      delete pageData().refused;
      this.#offset = now_ms - performance.now();
      [this.#frames, this.#colours, this.evening, this.scenes] = [frames, colours, evening, scenes];
      this.#show();
      onEvening(evening);
    };
    /** @param {number} status */
    const darken = (status) => {
      [this.#frames, this.evening, this.scenes] = [DARK_FRAMES, null, []];
      pageData().refused = "";
      this.#show();
      onRefused(status === 404);
    };
    this.#unsubscribe();
    const path = `${wallPath(this.#name)}/events${wantsScenes ? "?show=screen" : ""}`;
    // On a members' site, a phone that has not joined yet is known by its join code.
    const { code } = pageData();
    if (code) headers = { ...headers, "Afterglow-Join-Code": encodeURIComponent(code) };
    this.#unsubscribe = subscribe(path, take, { headers, onRefused: darken });
  }

  /** Takes the lamps, or leaves them to a match of this page's own. @param {boolean} isLighting */
  lightLamps(isLighting) {
    this.#isLighting = isLighting;
    if (isLighting) this.#show();
    else this.#lamps.paint(null);
  }

  #show() {
    if (!this.#isLighting) return;
    this.#lamps.paint(this.#colours);
    this.#lamps.play(this.#frames, this.now, this.#isAudible(this.evening));
  }
}
