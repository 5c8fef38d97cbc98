/** The Load Game button. */

import { waitBriefly } from "../shared/api.js";
import { t } from "../shared/i18n.js";
import { toast, toastError } from "../shared/messages.js";
import { isOfflinePage, loadOffline } from "../shared/offline.js";
import { isLoggedIn } from "../shared/page.js";
import { askToLogIn, listUnfinished } from "./saves.js";

let isOpening = false;

/**
 * Shows the player's unfinished games, or says that there are none.
 *
 * @param {import("./game.js").Game<any>} game
 */
export async function loadGame(game) {
  if (isOpening) return;
  isOpening = true;
  await showUnfinished(game).catch(toastError);
  isOpening = false;
}

/** @param {import("./game.js").Game<any>} game */
async function showUnfinished(game) {
  await waitBriefly(game.drained);
  // The list comes first and is retried, since a browser remembers a module that failed to load.
  const offline = await loadOffline();
  const firstPage = await (offline?.listUnfinished(listUnfinished) ?? listUnfinished());
  if (firstPage.plays.length) {
    const { showLoadDialog } = await import("./load-dialog.js");
    await showLoadDialog(game, firstPage);
  } else if (isLoggedIn() || isOfflinePage()) toast(t("You have no saved game here yet."));
  else askToLogIn("load");
}
