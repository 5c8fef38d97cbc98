/** Requests to the API. */

import { setStalled } from "./messages.js";

export const API = "/api/v1";
const GIVE_UP_MS = 8000;
const FEELS_STALLED_MS = 2500;
const FIRST_RETRY_MS = 200;
const SLOWEST_RETRY_MS = 2000;

/** The server understood, and said no. */
export class ApiError extends Error {
  /** @param {number} status @param {any} problem @param {number} [retrySeconds] */
  constructor(status, problem, retrySeconds = 0) {
    super(problem?.detail ?? `The server answered ${status}.`);
    this.status = status;
    this.code = problem?.code;
    this.play = problem?.play;
    this.retrySeconds = retrySeconds;
  }
}

/** @param {unknown} error @param {...number} statuses @returns {error is ApiError} */
export const isApiError = (error, ...statuses) =>
  error instanceof ApiError && statuses.includes(error.status);

/**
 * One try.
 *
 * @param {string} method @param {string} path @param {unknown} [body] @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, options = {}) {
  const response = await fetch(API + path, {
    method,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(GIVE_UP_MS),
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
 * Tries until the server answers, or refuses for good. Only for what is safe to send twice.
 *
 * @template T @param {() => Promise<T>} attempt @returns {Promise<T>}
 */
export async function retry(attempt) {
  const slow = setTimeout(() => setStalled(attempt, true), FEELS_STALLED_MS);
  try {
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, SLOWEST_RETRY_MS)) {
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

/** @param {string} path */
export const get = (path) => retry(() => request("GET", path));

/** @param {Record<string, unknown>} fields @returns {Promise<import("./types.js").Play>} */
export function createPlay(fields) {
  // Browsers withhold `randomUUID` from plain HTTP.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return retry(() => request("POST", "/plays", fields, { headers }));
}

/** Ends early when the network comes back. It varies, so that a class does not retry in step. @param {number} ms */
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
