/**
 * Reads server-sent events. Unlike `EventSource`, it notices a stream that is silent, as behind a
 * proxy that buffers answers, and then polls. So does a tab that finds all stream slots taken.
 */

import { apiUrl, setStalled, sleep } from "./api.js";
import { StreamSlot } from "./stream-slots.js";

export const POLL_HEADER = "Afterglow-Poll";
/** The server sends a stream's first event at once. */
export const FIRST_EVENT_MS = 2500;
export const MAX_SILENCE_MS = 12_000;
export const POLL_MS = 600;
/** For how long a silent stream is not tried again. It doubles each time. */
export const FIRST_POLLING_MS = 15_000;
const RETRY_MS = 700;

/**
 * Calls `onEvent` with each event of a stream, and reconnects until stopped or refused.
 *
 * @param {string} path @param {(data: any) => void} onEvent
 * @param {object} [options]
 * @param {Record<string, string>} [options.headers]
 * @param {(status: number) => void} [options.onRefused] Gets 401, 403 or 404.
 * @param {boolean} [options.keepWhileHidden] Without it, a hidden tab disconnects until it is
 *   shown, since a browser allows a site only six connections.
 * @returns {() => void} Unsubscribes.
 */
export function subscribe(path, onEvent, { headers, onRefused, keepWhileHidden = false } = {}) {
  let connection = new AbortController();
  let stopped = false;
  let isRunning = false;
  const isWanted = () => !stopped && (keepWhileHidden || !document.hidden);
  const slot = new StreamSlot();
  const releaseSlot = () => slot.release();
  let pollUntil = 0;
  let pollingMs = FIRST_POLLING_MS;

  /**
   * Reads one answer to its end, and returns whether it had an event.
   *
   * @param {boolean} isPoll Whether to ask for the first event alone.
   */
  async function listen(isPoll) {
    connection = new AbortController();
    let [watchdog, hasEvent] = [0, false];
    const onSilence = () => {
      if (!isPoll) [pollUntil, pollingMs] = [Date.now() + pollingMs, 2 * pollingMs];
      connection.abort();
    };
    /** @param {number} ms */
    const resetWatchdog = (ms) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(onSilence, ms);
    };
    try {
      resetWatchdog(isPoll ? MAX_SILENCE_MS : FIRST_EVENT_MS);
      const response = await fetch(apiUrl(path), {
        headers: { ...headers, ...(isPoll && { [POLL_HEADER]: "1" }) },
        signal: connection.signal,
        // Otherwise a browser's cache makes this wait for another tab's answer from the same URL.
        cache: "no-store",
      });
      if ([401, 403, 404].includes(response.status)) {
        stop();
        onRefused?.(response.status);
      }
      if (!response.ok || !response.body) return false;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        const lines = (unread + chunk.value).split("\n");
        unread = lines.pop() ?? "";
        const events = lines.filter((line) => line.startsWith("data: "));
        hasEvent ||= events.length > 0;
        if (hasEvent) resetWatchdog(MAX_SILENCE_MS);
        setStalled(listen, false);
        for (const line of events) if (!stopped) onEvent(JSON.parse(line.slice(6)));
        if (!isPoll && !slot.hold()) break;
      }
      return hasEvent;
    } finally {
      clearTimeout(watchdog);
      connection.abort();
      slot.release();
    }
  }

  async function keepListening() {
    isRunning = true;
    while (isWanted()) {
      const isPoll = Date.now() < pollUntil || !slot.hold();
      const hadEvent = await listen(isPoll).catch(() => false);
      if (!isWanted()) break;
      if (isPoll && hadEvent) await sleep(POLL_MS);
      else if (isPoll || Date.now() >= pollUntil) {
        // If polls fail too, the network is at fault, and a stream may work once that is back.
        if (isPoll) [pollUntil, pollingMs] = [0, FIRST_POLLING_MS];
        setStalled(listen, true);
        await sleep(RETRY_MS);
      }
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
    removeEventListener("pagehide", releaseSlot);
    update();
  }

  document.addEventListener("visibilitychange", update);
  addEventListener("pagehide", releaseSlot);
  update();
  return stop;
}
