/** Requests to the API, and their retries. */

import { siteUrl } from "./page.js";

export const API_PATH = "/api/v1";
const TIMEOUT_MS = 8000;
const STALLED_AFTER_MS = 2500;
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 2000;

/** @type {Set<object>} */
const stalled = new Set();
/** @type {((isStalled: boolean) => void) | undefined} */
let stallListener;

/** An error response, with the fields of its problem document. */
export class ApiError extends Error {
  /** @param {number} status @param {any} problem @param {number} [retrySeconds] */
  constructor(status, problem, retrySeconds = 0) {
    super(problem?.detail ?? `The server answered ${status}.`);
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

/**
 * Sends a request once, and returns the response's JSON. Throws `ApiError` for an error status.
 *
 * @param {string} method @param {string} path @param {unknown} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, options = {}) {
  const response = await fetch(apiUrl(path), {
    method,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...options,
    headers: { "Content-Type": "application/json", ...options.headers },
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response.status === 204 ? null : response.json();
  const problem = await response.json().catch(() => null);
  throw new ApiError(response.status, problem, Number(response.headers.get("Retry-After")));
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

/**
 * Asks the server to deal a new play, with retries.
 *
 * @param {Record<string, unknown>} fields @returns {Promise<import("./types.js").Play>}
 */
export function createPlay(fields) {
  // Browsers withhold `randomUUID` from plain HTTP.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return send("POST", "/plays", fields, { headers });
}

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
  if (isStalled) stalled.add(source);
  else stalled.delete(source);
  stallListener?.(stalled.size > 0);
}
