/** Keeps an idle page up to date with moves made on another device. */

import { isLoggedIn } from "../shared/page.js";

const POLL_MS = 3000;

/**
 * Refreshes the game when the window gains focus and, for an account, every few seconds.
 *
 * @param {import("./game.js").Game<any>} game
 */
export function startPolling(game) {
  const poll = () => {
    if (!document.hidden && performance.now() - game.lastMoveAt > POLL_MS / 2) game.refresh();
  };
  addEventListener("focus", poll);
  if (isLoggedIn()) setInterval(poll, POLL_MS);
}
