/** Tells when waiting for the server is no longer worth it. */

import { stalledMs } from "./api.js";
import { isOfflinePage } from "./offline.js";

const PATIENCE_MS = 1500;
const CHECK_MS = 50;

/** Only a stalled request counts: a browser that calls itself offline still reaches localhost. */
export const isCutOff = () =>
  stalledMs() > (navigator.onLine && !isOfflinePage() ? PATIENCE_MS : 0);

/**
 * Returns what `online` brings, or what `offline` returns if the server is out of reach first.
 * If that is undefined, it goes on waiting.
 *
 * @template T @param {() => Promise<T>} online @param {() => T | undefined} offline
 * @returns {Promise<T>}
 */
export async function unlessCutOff(online, offline) {
  let answer;
  if (!isCutOff()) {
    answer = online();
    if (await settlesInReach(answer)) return answer;
  }
  const local = offline();
  return local === undefined ? (answer ?? online()) : local;
}

/** @param {Promise<unknown>} task @returns {Promise<boolean>} */
function settlesInReach(task) {
  return new Promise((resolve) => {
    /** @param {boolean} hasSettled */
    const finish = (hasSettled) => {
      clearInterval(timer);
      resolve(hasSettled);
    };
    const timer = setInterval(() => isCutOff() && finish(false), CHECK_MS);
    task.catch(() => {}).then(() => finish(true));
  });
}
