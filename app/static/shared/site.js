/** Starts what every page of the site does: it follows its player, and sends kept moves. */

import { LeftoverSender } from "./leftovers.js";
import { toast } from "./messages.js";
import { setUpOffline } from "./offline.js";
import { siteUrl } from "./page.js";
import { watchPlayer } from "./player.js";

/**
 * What a game's page does about kept moves.
 *
 * @typedef {object} OpenGame
 * @property {() => void} refresh
 * @property {import("../frame/game.js").Game<any>["watchSession"]} [watchSession] For offline play.
 * @property {(key: string, play: import("./types.js").Play) => boolean} takeConflict Returns false
 *   to leave it to another page.
 */

/** Settles once all kept moves have been tried. @param {OpenGame} [game] */
export function setUpSite(game) {
  setUpOffline(game);
  watchPlayer();
  const sender = new LeftoverSender({
    onStored: () => game?.refresh(),
    onConflict({ key }, play) {
      if (game?.takeConflict(key, play)) return;
      const href = siteUrl(`/play/${play.game}`, { play: play.id });
      toast("One of your games went two ways.", { href, label: "Choose a board" });
    },
  });
  return sender.start();
}
