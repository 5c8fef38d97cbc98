/**
 * The tickets of plays that were opened offline. The server stores such a play when it is handed
 * its ticket, which `request` has done before anything else about that play.
 */

import { ApiError, isApiError, requestAtOnce, serverNow, ticketKey } from "../shared/api.js";
import { t } from "../shared/i18n.js";
import { listKept } from "../shared/kept-moves.js";
import { MAX_MOVES_PER_REQUEST, storeMoves } from "../shared/moves.js";
import { playerTag } from "../shared/page.js";
import { readStored, storedKeys, writeStored } from "../shared/storage.js";
import { forgetCopy } from "./copies.js";
import { removeSpare, topUp } from "./spare-deals.js";

/**
 * @typedef {object} Origin The ranked play that a play goes on from.
 * @property {string} play
 * @property {number} turn The last that the server had confirmed.
 * @property {import("../shared/types.js").Move[]} moves Those made since. Both plays get them.
 *
 * @typedef {{game: string, ticket: string, player: string, at: number, origin?: Origin,
 *   fields?: object}} Ticket
 */

const MAX_TIME_MS = 2 ** 31 - 1;
const UNUSED_TICKET_MS = 30 * 86_400_000;

/**
 * Makes a spare deal this player's, and returns its play. Its time runs from now.
 *
 * @param {import("./spare-deals.js").SpareDeal} deal
 * @param {{built_in_picture?: string, variant?: string, view?: object}} [more] The game's own
 *   fields for the server, and the view of that variant.
 * @param {Origin} [origin] @param {number} [elapsedMs] The time that the origin has taken.
 */
export function openSpare({ play, ticket }, more, origin, elapsedMs = 0) {
  const { view = play.view, ...fields } = more ?? {};
  const at = Date.now() - elapsedMs;
  const kept = { game: play.game, ticket, player: playerTag(), at, origin, fields };
  writeStored(ticketKey(play.id), kept);
  const { built_in_picture = null, variant = play.variant } = fields;
  return {
    ...play,
    view,
    variant,
    built_in_picture,
    elapsed_ms: elapsedMs,
    updated_ms: serverNow(),
  };
}

/** Returns a play's time: until now, or until its last move if that ended it. @param {string} playId @param {number} startedAt */
function timeOf(playId, startedAt) {
  const ended = listKept().find(
    (kept) => kept.playId === playId && kept.shown && kept.shown.status !== "playing",
  );
  return Math.round(Math.min(Math.max(0, (ended?.at ?? Date.now()) - startedAt), MAX_TIME_MS));
}

/** Has the server store a play, unless another tab just did. @param {string} playId */
export function handInTicket(playId) {
  return navigator.locks.request(ticketKey(playId), async () => {
    /** @type {Ticket | null} */
    const kept = readStored(ticketKey(playId));
    if (!kept) return;
    if (kept.player !== "none" && kept.player !== playerTag()) {
      throw new ApiError(404, { detail: t("That game is somebody else’s.") });
    }
    try {
      await storePlay(playId, kept);
    } catch (error) {
      if (!isApiError(error, 422)) throw error;
      forgetCopy(playId);
      forgetTicket(playId, kept);
      throw error;
    }
    forgetTicket(playId, kept);
  });
}

/** Removes the tickets of deals that were opened long ago, and never played. */
export function forgetUnusedTickets() {
  const inUse = new Set(listKept().map(({ playId }) => ticketKey(playId)));
  for (const key of storedKeys(ticketKey(""))) {
    if (!inUse.has(key) && readStored(key)?.at < Date.now() - UNUSED_TICKET_MS) {
      writeStored(key, null);
    }
  }
}

/** @param {string} playId @param {Ticket} kept */
function forgetTicket(playId, { game }) {
  removeSpare(game, playId);
  writeStored(ticketKey(playId), null);
  topUp();
}

/** Every step is safe to repeat. @param {string} playId @param {Ticket} kept */
async function storePlay(playId, { ticket, origin, fields, at }) {
  if (origin) await completeOrigin(origin);
  // An add-on's other fields are for deals that the server makes.
  const { picture, built_in_picture, variant } = /** @type {Record<string, unknown>} */ (
    fields ?? {}
  );
  const fork = origin && { play: origin.play, turn: origin.turn };
  await requestAtOnce("POST", "/offline-plays", {
    ticket,
    fork,
    elapsed_ms: timeOf(playId, at),
    picture,
    built_in_picture,
    variant,
  });
  for (let turn = 0; origin && turn < origin.moves.length; turn += MAX_MOVES_PER_REQUEST) {
    const moves = origin.moves.slice(turn, turn + MAX_MOVES_PER_REQUEST);
    await requestAtOnce("POST", `/plays/${playId}/moves`, { turn, moves });
  }
}

/** Stores a ranked play's last moves, so that it ends with its whole score. @param {Origin} origin */
async function completeOrigin({ play, turn, moves }) {
  try {
    for (let sent = 0; sent < moves.length; ) {
      sent += (await storeMoves(play, { turn: turn + sent, moves: moves.slice(sent) })).count;
    }
  } catch (error) {
    // It went on or ended elsewhere. The practice does not depend on that.
    if (!isApiError(error, 409, 422)) throw error;
  }
}
