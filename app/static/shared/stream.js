/** Follows an event stream for good. Unlike `EventSource`, it notices one that has gone silent. */

import { API, sleep } from "./api.js";
import { setStalled } from "./messages.js";

const SILENCE_MS = 12_000;
const RETRY_MS = 700;

/**
 * @param {string} path @param {(data: any) => void} onEvent
 * @param {{headers?: Record<string, string>, onRefused?: () => void}} [options]
 * @returns {() => void} Stops it.
 */
export function subscribe(path, onEvent, { headers, onRefused } = {}) {
  let connection = new AbortController();
  let stopped = false;

  async function listen() {
    connection = new AbortController();
    let silence = 0;
    const heard = () => {
      clearTimeout(silence);
      silence = setTimeout(() => connection.abort(), SILENCE_MS);
    };
    try {
      heard();
      const response = await fetch(API + path, { headers, signal: connection.signal });
      if (response.status === 403 || response.status === 404) {
        stop();
        onRefused?.();
      }
      if (!response.ok || !response.body) return;
      setStalled(listen, false);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        heard();
        const lines = (unread + chunk.value).split("\n");
        unread = lines.pop() ?? "";
        for (const line of lines) {
          if (line.startsWith("data: ") && !stopped) onEvent(JSON.parse(line.slice(6)));
        }
      }
    } finally {
      clearTimeout(silence);
      connection.abort();
    }
  }

  function stop() {
    stopped = true;
    connection.abort();
    setStalled(listen, false);
  }

  (async () => {
    while (!stopped) {
      await listen().catch(() => {});
      setStalled(listen, !stopped);
      await sleep(RETRY_MS);
    }
  })();
  return stop;
}
