/** The practice deals that this browser has fetched ahead. They are nobody's until played. */

import { request } from "../shared/api.js";
import { listKept } from "../shared/kept-moves.js";
import { offlineKey } from "../shared/offline.js";
import { readStored, writeStored } from "../shared/storage.js";

/** @typedef {{play: import("../shared/types.js").Play, ticket: string}} SpareDeal */
/** @typedef {{release?: string, deals: SpareDeal[]}} Spares */

const DEALS_IN_USUAL_MODE = 6;
const DEALS_IN_OTHER_MODES = 3;
const MAX_DEALS_PER_REQUEST = 16;

/** @param {string} game @returns {Spares} */
const read = (game) => readStored(offlineKey(`deals:${game}`), { deals: [] });

/** @param {string} game @param {Partial<Spares>} changes */
const write = (game, changes) =>
  writeStored(offlineKey(`deals:${game}`), { ...read(game), ...changes });

/** Returns a game's deals that have no move. @param {string} game */
export function listSpares(game) {
  const played = new Set(listKept().map(({ playId }) => playId));
  return read(game).deals.filter(({ play }) => !played.has(play.id));
}

/** Puts a deal last in line. It stays there in case it gets no move. @param {SpareDeal} deal */
export function moveToBack(deal) {
  const { game, id } = deal.play;
  write(game, { deals: [...listSpares(game).filter(({ play }) => play.id !== id), deal] });
}

/** @param {string} game @param {string} playId */
export function removeSpare(game, playId) {
  write(game, { deals: read(game).deals.filter(({ play }) => play.id !== playId) });
}

/** Fetches what is missing, in one tab at a time. A failure leaves it to the next call. */
export function topUp() {
  return navigator.locks.request(offlineKey("deals"), async () => {
    try {
      for (const { id, modes } of await listSoloGames()) await topUpGame(id, modes);
    } catch {
      // There is no network.
    }
  });
}

const pageRelease = () => document.documentElement.dataset.release;

/** @returns {Promise<{id: string, modes: string[]}[]>} */
async function listSoloGames() {
  const known = readStored(offlineKey("games"));
  if (known?.release === pageRelease()) return known.games;
  /** @type {{games: {id: string, modes: string[], seats: number}[]}} */
  const catalogue = await request("GET", "/games");
  const games = catalogue.games.filter(({ seats }) => seats === 1);
  writeStored(offlineKey("games"), { release: pageRelease(), games });
  return games;
}

/**
 * Deals of another release are replaced, since its rules may differ.
 *
 * @param {string} game @param {string[]} modes
 */
async function topUpGame(game, modes) {
  const current = () => (read(game).release === pageRelease() ? listSpares(game) : []);
  const usual = readStored(`mode:${game}`, modes[0]);
  const spares = current();
  const missing = modes.flatMap((mode) => {
    const wanted = mode === usual ? DEALS_IN_USUAL_MODE : DEALS_IN_OTHER_MODES;
    const count = wanted - spares.filter(({ play }) => play.mode === mode).length;
    return Array(Math.max(count, 0)).fill(mode);
  });
  if (!missing.length) return;
  const query = new URLSearchParams({ modes: missing.slice(0, MAX_DEALS_PER_REQUEST).join() });
  const { deals } = await request("GET", `/games/${game}/offline-deals?${query}`);
  write(game, { release: pageRelease(), deals: [...current(), ...deals] });
}
