/** The line that keeps a strict game's result at hand once the next game has taken its card away. */

import { find } from "#shared/dom.js";
import { formatScore } from "#shared/i18n.js";
import { isLoggedIn, playerTag, siteUrl } from "#shared/page.js";

let bestScore = 1;

/**
 * Shows a finished play, unless one since the page opened was better.
 *
 * @param {import("#shared/types.js").Play} play
 */
export function showBestTry({ id, game, mode, score, ranked }) {
  if (score < bestScore) return;
  bestScore = score;
  const line = find("#best-try");
  const result = find("[data-part=result]", line);
  result.textContent = formatScore(score, "steps");
  result.setAttribute("href", siteUrl(`/play/${game}`, { play: id }));
  const next = siteUrl("/leaderboard", { game, mode });
  const link = /** @type {HTMLAnchorElement} */ (find("[data-part=signup]", line));
  link.search = `${new URLSearchParams({ next, guest: playerTag() })}`;
  find("[data-part=invitation]", line).hidden = isLoggedIn() || !ranked;
  line.hidden = false;
}
