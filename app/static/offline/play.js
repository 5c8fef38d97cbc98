/** Offline play: all that the pages ask of it. It is loaded only where a service worker runs. */

import { get, send } from "../shared/api.js";
import { unlessCutOff } from "../shared/connection.js";
import { t } from "../shared/i18n.js";
import { toast } from "../shared/messages.js";
import { isOfflinePage } from "../shared/offline.js";
import { pageData } from "../shared/page.js";
import { keepCopy, listCopies, updateCopy } from "./copies.js";
import { forgetGivenUp, noteGivenUp } from "./given-up.js";
import { watchForWaits } from "./practice-offer.js";
import { listSpares, moveToBack, removeSpare, topUp } from "./spare-deals.js";
import { forgetUnusedTickets, openSpare } from "./tickets.js";

/** @import {Play} from "../shared/types.js" */

export { handInTicket } from "./tickets.js";

/** A page's own requests go first. */
const TOP_UP_DELAY_MS = 500;

/** @type {Promise<unknown> | undefined} */
let reconnection;

/** Fetches deals ahead, and follows the page's game. @param {import("../frame/game.js").Game<any>} [game] */
export async function startOffline(game) {
  if (game) {
    const offerPractice = watchForWaits(game);
    /** @type {Play | undefined} */
    let copied;
    game.watchSession((session) => {
      if (session.stored !== copied) keepCopy(session.stored);
      copied = session.stored;
      offerPractice(session);
    });
  }
  if (isOfflinePage()) await reconnect().then(() => game?.refresh());
  forgetUnusedTickets();
  setTimeout(topUp, TOP_UP_DELAY_MS);
  addEventListener("online", topUp);
}

/** Takes note of a play that the server has answered moves with. @param {Play} play */
export const noteStored = (play) => updateCopy(play);

/**
 * Returns the play that an offline page opens on.
 *
 * @param {() => Promise<Play | null>} findOnline For a server that answers after all.
 * @param {{id?: string, mode?: string}} wanted What the address names.
 * @param {string | null} newMode The mode to deal if nothing is unfinished, or null for no deal.
 * @param {object} [more] The game's own fields for a new play.
 */
export async function findFirstPlay(findOnline, { id, mode }, newMode, more) {
  const isInReach = await unlessCutOff(
    () => reconnect().then(() => true),
    () => false,
  );
  if (isInReach) return findOnline();
  const copies = listCopies(pageData().game).filter(isForPage);
  const play =
    copies.find((copy) => copy.id === id) ??
    copies.find((copy) => isUnfinished(copy) && (!mode || copy.mode === mode));
  if (play || !newMode) return play ?? null;
  return takeSpare(newMode, more) ?? reconnect().then(findOnline);
}

/**
 * Returns a new play from the server, or a practice deal if that is out of reach.
 *
 * @param {() => Promise<Play>} dealOnline @param {string} mode @param {object} [more]
 */
export const deal = (dealOnline, mode, more) =>
  unlessCutOff(dealOnline, () => takeSpare(mode, more));

/**
 * Gives a play up. If the server is out of reach, it returns null, and the server is told later.
 *
 * @param {() => Promise<Play>} leaveOnline @param {string} playId
 */
export const giveUp = (leaveOnline, playId) =>
  unlessCutOff(/** @type {() => Promise<Play | null>} */ (leaveOnline), () => {
    removeSpare(pageData().game, playId);
    noteGivenUp(playId);
    send("POST", `/plays/${playId}/leave`).then(
      () => forgetGivenUp(playId),
      () => {},
    );
    return null;
  });

/**
 * Returns what only the server can bring, and throws if that is out of reach.
 *
 * @template T @param {() => Promise<T>} online
 */
export const withServer = (online) =>
  unlessCutOff(online, () => {
    throw new Error(t("That needs a connection."));
  });

/**
 * Returns the server's list of unfinished plays, or this browser's if that is out of reach.
 *
 * @param {() => Promise<{plays: Play[], next_page: number | null}>} listOnline
 */
export const listUnfinished = (listOnline) =>
  unlessCutOff(listOnline, () => ({
    plays: listCopies(pageData().game).filter(isForPage).filter(isUnfinished),
    next_page: null,
  }));

/** A mode may have a page of its own. @param {Play} play */
const isForPage = ({ mode }) => pageData().modes.split(" ").includes(mode);

/** @param {Play} play */
const isUnfinished = ({ status, turn }) => status === "playing" && turn > 0;

/** Settles once an offline page has reached the server, and learnt who its player is. */
function reconnect() {
  reconnection ??= get("/me").then(
    ({ username }) => username && document.body.setAttribute("data-username", username),
    () => {}, // The player has changed, and the page reloads.
  );
  return reconnection;
}

/**
 * Returns a spare deal's play, in another mode if need be.
 *
 * @param {string} mode @param {object} [more]
 */
function takeSpare(mode, more) {
  const spares = listSpares(pageData().game).filter(({ play }) => isForPage(play));
  const spare = spares.find(({ play }) => play.mode === mode) ?? spares[0];
  if (!spare) return void toast(t("No offline games are left. The next comes when you are back."));
  if (spare.play.mode !== mode)
    toast(t("No offline games are left in that mode, so here is another."));
  moveToBack(spare);
  return openSpare(spare, more);
}
