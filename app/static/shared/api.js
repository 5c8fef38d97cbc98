/** Requests to the API, and their retries. */

import { language, t } from "./i18n.js";
import { importOffline } from "./offline.js";
import { adoptPlayer, playerTag, siteUrl } from "./page.js";
import { readStored } from "./storage.js";

export const API_PATH = "/api/v1";
export const PLAYER_HEADER = "Afterglow-Player";
export const LANGUAGE_HEADER = "Afterglow-Language";
const TIMEOUT_MS = 8000;
const STALLED_AFTER_MS = 2500;
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 2000;
const BRIEF_WAIT_MS = 1000;

/** @type {Set<object>} */
const stalled = new Set();
let stalledSince = 0;
/** How far the server's clock is ahead of this device's. */
let clockOffset = 0;
/** @type {((isStalled: boolean) => void) | undefined} */
let stallListener;
/** @type {(() => void) | undefined} */
let playerListener;

/** An error response, with the fields of its problem document. */
export class ApiError extends Error {
  /** @param {number} status @param {any} problem @param {number} [retrySeconds] */
  constructor(status, problem, retrySeconds = 0) {
    super(problem?.detail ?? t("The server answered {status}.", { status }));
    this.status = status;
    this.code = problem?.code;
    this.field = problem?.field;
    this.play = problem?.play;
    this.retrySeconds = retrySeconds;
  }
}

/**
 * Tells whether an error is a response with one of these statuses.
 *
 * @param {unknown} error @param {...number} statuses @returns {error is ApiError}
 */
export const isApiError = (error, ...statuses) =>
  error instanceof ApiError && statuses.includes(error.status);

/** @param {string} path */
export const apiUrl = (path) => siteUrl(API_PATH + path);

/** Returns where the ticket is kept of a play that was opened offline. @param {string} playId */
export const ticketKey = (playId) => `ticket:${playId}`;

/**
 * Sends a request once, and returns the response's JSON. Throws `ApiError` for an error status.
 *
 * If it is about a play that was opened offline, the server is first told of that play.
 *
 * @param {string} method @param {string} path @param {any} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, options) {
  const playId = path.match(/^\/plays\/([^/?]+)/)?.[1] ?? body?.fork?.play ?? body?.play;
  if (playId && readStored(ticketKey(playId))) {
    await (await importOffline())?.handInTicket(playId);
  }
  return requestAtOnce(method, path, body, options);
}

/** Does `request`, with no regard for tickets. @type {typeof request} */
export async function requestAtOnce(method, path, body, options = {}) {
  const sentAt = Date.now();
  const response = await fetch(apiUrl(path), {
    method,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...options,
    headers: {
      "Content-Type": "application/json",
      [PLAYER_HEADER]: playerTag(),
      [LANGUAGE_HEADER]: language(),
      ...options.headers,
    },
  }).catch(() => {
    throw new Error(t("The server cannot be reached."));
  });
  noteServerTime(Date.parse(response.headers.get("Date") ?? ""), sentAt);
  const problem = response.ok ? null : await response.json().catch(() => null);
  notePlayer(response.headers.get(PLAYER_HEADER), problem);
  if (response.ok) return response.status === 204 ? null : response.json();
  throw new ApiError(response.status, problem, Number(response.headers.get("Retry-After")));
}

/** Returns the time by the server's clock, as far as its answers have told. */
export const serverNow = () => Date.now() + clockOffset;

/** A `Date` has whole seconds, so it only bounds the offset. @param {number} date @param {number} sentAt */
function noteServerTime(date, sentAt) {
  if (date) clockOffset = Math.min(Math.max(clockOffset, date - Date.now()), date + 1000 - sentAt);
}

/**
 * Acts on what a response says about who is asking.
 *
 * @param {string | null} tag Its `PLAYER_HEADER`. @param {{code?: string} | null} body
 */
export function notePlayer(tag, body) {
  if (body?.code === "player_changed") playerListener?.();
  else if (tag) adoptPlayer(tag);
}

/**
 * Sets the listener that learns when the browser's player is no longer the page's.
 *
 * @param {typeof playerListener} listener
 */
export function onPlayerChange(listener) {
  playerListener = listener;
}

/**
 * Repeats `attempt` until it succeeds or fails permanently. Use it only for idempotent requests.
 *
 * @template T @param {() => Promise<T>} attempt @returns {Promise<T>}
 */
export async function retry(attempt) {
  const slow = setTimeout(() => setStalled(attempt, true), STALLED_AFTER_MS);
  try {
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, MAX_RETRY_MS)) {
      try {
        return await attempt();
      } catch (error) {
        if (error instanceof ApiError && error.status < 500 && !error.retrySeconds) throw error;
        setStalled(attempt, true);
        await sleep(waitMs);
      }
    }
  } finally {
    clearTimeout(slow);
    setStalled(attempt, false);
  }
}

/** Sends an idempotent request, with retries. @param {Parameters<typeof request>} args */
export const send = (...args) => retry(() => request(...args));

/** Sends a GET request, with retries. @param {string} path */
export const get = (path) => send("GET", path);

/** Returns a random id. Browsers withhold `randomUUID` from plain HTTP. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Asks the server to deal a new play, with retries.
 *
 * @param {Record<string, unknown>} fields @param {string} [key] An equal key gets the same play.
 * @returns {Promise<import("./types.js").Play>}
 */
export const createPlay = (fields, key = randomId()) =>
  send("POST", "/plays", fields, { headers: { "Idempotency-Key": key } });

/**
 * Waits about `ms`, or until the network comes back. The jitter spreads a classroom's retries.
 *
 * @param {number} ms
 */
export function sleep(ms) {
  return new Promise((resolve) => {
    const done = () => {
      removeEventListener("online", done);
      resolve(null);
    };
    addEventListener("online", done);
    setTimeout(done, ms * (0.75 + Math.random() / 2));
  });
}

/** Waits for a task, but not so long that a player minds. @param {Promise<unknown>} [task] */
export const waitBriefly = (task) => Promise.race([task, sleep(BRIEF_WAIT_MS)]);

/**
 * Sets the listener that learns whether anything is stalled.
 *
 * @param {typeof stallListener} listener
 */
export function onStallChange(listener) {
  stallListener = listener;
}

/**
 * Marks a request or stream as stalled, or not.
 *
 * @param {object} source @param {boolean} isStalled
 */
export function setStalled(source, isStalled) {
  if (!stalled.size) stalledSince = performance.now();
  if (isStalled) stalled.add(source);
  else stalled.delete(source);
  stallListener?.(stalled.size > 0);
}

/** Returns for how long something has been stalled, or 0. */
export const stalledMs = () => (stalled.size ? performance.now() - stalledSince : 0);
