/** Keeps an idle page up to date with moves made on another device. */

import { isLoggedIn } from "../shared/page.js";

const POLL_MS = 3000;

/**
 * Refreshes the game when its page comes back into use. It also does so every few seconds for an
 * account, and for a play that could lose its wall.
 *
 * @param {import("./game.js").Game<any>} game
 */
export function startPolling(game) {
  const poll = () => {
    if (!document.hidden && performance.now() - game.lastMoveAt > POLL_MS / 2) game.refresh();
  };
  addEventListener("focus", poll);
  document.addEventListener("visibilitychange", poll);
  setInterval(() => (isLoggedIn() || game.play?.on_wall) && poll(), POLL_MS);
}
