/** Counts a room's time down between the server's events. No DOM. */

import { formatDuration } from "../shared/dom.js";
import { language, t } from "../shared/i18n.js";

/** @typedef {"lobby" | "countdown" | "running" | "paused" | "bell" | "final"} Phase */

export const TICK_MS = 100;
export const LAST_SECONDS = 10;

export class RoomClock {
  #startsAt = Infinity;
  #endsAt = Infinity;
  #isFinal = false;
  #isPaused = false;
  /** The most that the clock shows. */
  #mostSeconds = 0;

  /** @param {import("./types.js").RoomHead} room */
  set({ starts_in_ms, ends_in_ms, is_final, paused, round_seconds, extra_seconds }) {
    const length = round_seconds + extra_seconds;
    this.#mostSeconds = paused ? Math.ceil((ends_in_ms ?? 0) / 1000) : length;
    this.#isPaused = paused;
    this.#startsAt = performance.now() + (starts_in_ms ?? Infinity);
    this.#endsAt = performance.now() + (paused ? Infinity : (ends_in_ms ?? Infinity));
    this.#isFinal = is_final;
  }

  /** @returns {Phase} */
  get phase() {
    const now = performance.now();
    if (this.#isFinal) return "final";
    if (this.#startsAt === Infinity) return "lobby";
    if (this.#isPaused) return "paused";
    if (now < this.#startsAt) return "countdown";
    return now < this.#endsAt ? "running" : "bell";
  }

  get secondsToStart() {
    return secondsUntil(this.#startsAt);
  }

  get secondsLeft() {
    return Math.min(this.#mostSeconds, secondsUntil(this.#endsAt));
  }
}

/** @param {number} at */
const secondsUntil = (at) => Math.max(0, Math.ceil((at - performance.now()) / 1000));

/** Formats seconds as "4:05", "3 h 20 min" or "6 d 23 h". @param {number} seconds */
export function formatTimeLeft(seconds) {
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  if (days) return t("{days} d {hours} h", { days, hours: hours % 24 });
  if (seconds > 3600) return t("{hours} h {minutes} min", { hours, minutes: minutes % 60 });
  return formatDuration(1000 * seconds);
}

/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** Writes a rank, such as "2nd". Other languages put the plain number in words of their own. @param {number} rank */
export const ordinal = (rank) =>
  language().startsWith("en")
    ? rank + SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)]
    : rank;
