/** Offers to go on as practice when a ranked play waits for a server that is out of reach. */

import { serverNow } from "../shared/api.js";
import { isCutOff } from "../shared/connection.js";
import { createElement, find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { listSpares, removeSpare } from "./spare-deals.js";
import { openSpare } from "./tickets.js";

/** @import {Game} from "../frame/game.js" */
/** @import {Session} from "../frame/session.js" */
/** @import {Play} from "../shared/types.js" */

/**
 * What a game's `future.js` exports. A game that can always predict its moves has none.
 *
 * @typedef {object} Future
 * @property {(play: Play) => boolean} isWaiting Whether only the server knows what comes next.
 * @property {(play: Play, spare: any) => any} continuedView Returns the view of a waiting play,
 *   had its unconfirmed moves been made with the random numbers of the deal whose view is `spare`.
 */

const CHECK_MS = 700;
// The dialog opens under a finger that is still playing.
const LOCKED_MS = 600;

/** Returns the function to call whenever the open play changes. @param {Game<any>} game */
export function watchForWaits(game) {
  const url = document.body.dataset.future;
  /** @type {Promise<Future | null> | null} */
  const loading = url ? import(url).catch(() => null) : null;
  let withdraw = () => {};
  /** @type {Play | undefined} */
  let latest;

  /** @param {Session<any>} session */
  return async (session) => {
    const { play } = session;
    if (play === latest) return;
    latest = play;
    const future = await loading;
    if (play !== latest) return;
    withdraw();
    // A daily challenge's or a room's deal stays closed while others can be ranked on it.
    const mayGoOn = play.ranked && !(play.deal_is_live || play.on_wall || play.room);
    if (!future || !mayGoOn || play.status !== "playing" || !future.isWaiting(play)) return;
    const timer = setInterval(() => {
      if (game.play !== play) return withdraw();
      if (!isCutOff() || document.querySelector(":modal") || !findSpare(play)) return;
      clearInterval(timer);
      withdraw = showOffer(() => goOn(game, session, future));
    }, CHECK_MS);
    withdraw = () => clearInterval(timer);
  };
}

/** @param {Play} play */
const findSpare = ({ game, mode }) => listSpares(game).find(({ play }) => play.mode === mode);

/**
 * Opens practice from the waiting play's position, with a spare deal's future.
 *
 * @param {Game<any>} game @param {Session<any>} session @param {Future} future
 */
function goOn(game, { play, stored, unconfirmed: moves }, future) {
  const spare = findSpare(play);
  if (!spare || game.play !== play) return;
  removeSpare(play.game, spare.play.id);
  const elapsedMs = play.elapsed_ms + Math.max(0, serverNow() - play.updated_ms);
  const opened = openSpare(spare, {}, { play: play.id, turn: stored.turn, moves }, elapsedMs);
  const view = future.continuedView(play, spare.play.view);
  game.open({ ...opened, view, score: play.score, turn: moves.length, turns: [moves.length] });
}

/** Asks, and returns a function that withdraws the question. @param {() => void} onAccept */
function showOffer(onAccept) {
  /** @param {string} label @param {Record<string, string>} [attributes] */
  const button = (label, attributes) =>
    createElement("button", { type: "button", class: "button", ...attributes }, label);
  const wait = button(t("Wait"), { autofocus: "" });
  const accept = button(t("Go on as practice"), { class: "button primary", disabled: "" });
  const reopen = button(t("Go on offline…"));
  const dialog = createElement(
    "dialog",
    { id: "offline-offer", "aria-labelledby": "offline-offer-title" },
    createElement("h2", { id: "offline-offer-title" }, t("No connection")),
    createElement("p", {}, t("Your moves are kept. Wait, and this game goes on for a rank.")),
    createElement(
      "p",
      { class: "soft" },
      t(
        "Or play on from here as practice, with no rank. What you have scored so far still counts.",
      ),
    ),
    createElement("div", { class: "row" }, wait, accept),
  );
  wait.onclick = () => dialog.close();
  accept.onclick = () => {
    dialog.close();
    onAccept();
  };
  reopen.onclick = () => dialog.showModal();
  dialog.onclose = () => find(".controls .row").prepend(reopen);
  setTimeout(() => accept.removeAttribute("disabled"), LOCKED_MS);
  find("main").append(dialog);
  dialog.showModal();
  return () => {
    dialog.close();
    reopen.remove();
    dialog.onclose = null;
    // A toast moves into whichever dialog is open.
    if (dialog.contains(find("#toast"))) document.body.append(find("#toast"));
    dialog.remove();
  };
}
