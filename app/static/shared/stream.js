/** Reads server-sent events. Unlike `EventSource`, it notices a stream that has gone silent. */

import { apiUrl, setStalled, sleep } from "./api.js";

export const MAX_SILENCE_MS = 12_000;
const RETRY_MS = 700;

/**
 * Calls `onEvent` with each event of a stream, and reconnects until stopped or refused.
 *
 * @param {string} path @param {(data: any) => void} onEvent
 * @param {object} [options]
 * @param {Record<string, string>} [options.headers] @param {() => void} [options.onRefused]
 * @param {boolean} [options.keepWhileHidden] Without it, a hidden tab disconnects until it is
 *   shown, since a browser allows a site only six connections.
 * @returns {() => void} Unsubscribes.
 */
export function subscribe(path, onEvent, { headers, onRefused, keepWhileHidden = false } = {}) {
  let connection = new AbortController();
  let stopped = false;
  let isRunning = false;
  const isWanted = () => !stopped && (keepWhileHidden || !document.hidden);

  async function listen() {
    connection = new AbortController();
    let watchdog = 0;
    const resetWatchdog = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => connection.abort(), MAX_SILENCE_MS);
    };
    try {
      resetWatchdog();
      const response = await fetch(apiUrl(path), { headers, signal: connection.signal });
      if (response.status === 403 || response.status === 404) {
        stop();
        onRefused?.();
      }
      if (!response.ok || !response.body) return;
      setStalled(listen, false);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        resetWatchdog();
        const lines = (unread + chunk.value).split("\n");
        unread = lines.pop() ?? "";
        for (const line of lines) {
          if (line.startsWith("data: ") && !stopped) onEvent(JSON.parse(line.slice(6)));
        }
      }
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
  }

  async function keepListening() {
    isRunning = true;
    while (isWanted()) {
      await listen().catch(() => {});
      if (!isWanted()) break;
      setStalled(listen, true);
      await sleep(RETRY_MS);
    }
    isRunning = false;
  }

  /** Connects or disconnects, whichever is due. */
  function update() {
    if (!isWanted()) {
      connection.abort();
      setStalled(listen, false);
    } else if (!isRunning) keepListening();
  }

  function stop() {
    stopped = true;
    document.removeEventListener("visibilitychange", update);
    update();
  }

  document.addEventListener("visibilitychange", update);
  update();
  return stop;
}
