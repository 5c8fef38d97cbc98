/** Starts what every page of the site does: it follows its player, and sends kept moves. */

import { sendGivenUp } from "../offline/given-up.js";
import { setUpOffline } from "../offline/setup.js";
import { find } from "../shared/dom.js";
import { LeftoverSender } from "../shared/leftovers.js";
import { toast } from "../shared/messages.js";
import { siteUrl } from "../shared/page.js";
import { keepsCookies, watchPlayer } from "../shared/player.js";
import { refreshLists } from "./refreshing.js";

/** @import {Game} from "../frame/game.js" */

/** Settles once all kept moves have been tried. @param {Game<any>} [game] */
export function setUpSite(game) {
  setUpOffline(game);
  watchPlayer();
  // A leaderboard or a big screen in another site's frame gets no cookies, and needs none.
  find("#no-cookies").hidden = (!game && self !== top) || keepsCookies();
  guardDoubleClicks();
  const refresh = () => (game ? game.refresh() : refreshLists());
  const sender = new LeftoverSender({
    onStored: refresh,
    onConflict({ key }, play) {
      if (game?.takeConflict(key, play)) return;
      const href = siteUrl(`/play/${play.game}`, { play: play.id });
      toast("One of your games went two ways.", { href, label: "Choose a board" });
    },
  });
  return Promise.all([sender.start(), sendGivenUp().then((count) => count && refresh())]);
}

/** Keeps the second half of a double click from a button that has just come under the pointer. */
function guardDoubleClicks() {
  /** @type {Element | null} */
  let first = null;
  /** @param {MouseEvent} event */
  function check(event) {
    const button = /** @type {Element} */ (event.target).closest?.(".button");
    if (event.detail <= 1) first = button;
    else if (button && button !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener("click", check, { capture: true });
}
