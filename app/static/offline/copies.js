/**
 * The server's last word on this player's unfinished plays, from which they go on with no network.
 *
 * A copy holds no name and no picture, and `shared/offline.js` removes all when the player changes.
 */

import { listKept } from "../shared/kept-moves.js";
import { offlineKey } from "../shared/offline.js";
import { playerTag } from "../shared/page.js";
import { readStored, storedKeys, writeStored } from "../shared/storage.js";

/** @import {Play} from "../shared/types.js" */
/** @typedef {{play: Play, at: number}} Copy */

const COPIES_PER_GAME = 10;
/** A copy is written after every move, so a larger one would stall the page, and fill its storage. */
const MAX_COPY_LENGTH = 100_000;
/** The ids of the plays that are larger. @type {Set<string>} */
const tooLarge = new Set();

/** @param {string} playId */
const keyOf = (playId) => offlineKey(`play:${playId}`);

/** Returns a game's copies, newest first. @param {string} game @returns {Copy[]} */
const readCopies = (game) =>
  storedKeys(keyOf(""))
    .map((key) => readStored(key))
    .filter((copy) => copy?.play.game === game)
    .sort((a, b) => b.at - a.at);

/** @param {string} playId */
export const forgetCopy = (playId) => writeStored(keyOf(playId), null);

/** Keeps the copy of a play that is open. @param {Play} play The server's. */
export function keepCopy(play) {
  if (play.room || play.on_wall || play.rival || tooLarge.has(play.id) || !claimStorage()) return;
  const isNew = !readStored(keyOf(play.id));
  if (isNew && JSON.stringify(play).length > MAX_COPY_LENGTH) return void tooLarge.add(play.id);
  writeCopy(play, Date.now());
  if (!isNew) return;
  const unsent = new Set(listKept().map(({ playId }) => playId));
  const others = readCopies(play.game).filter((copy) => copy.play.id !== play.id);
  for (const [index, { play: other }] of others.entries()) {
    const isSurplus = !other.turn || index >= COPIES_PER_GAME - 1;
    if (isSurplus && !unsent.has(other.id)) forgetCopy(other.id);
  }
}

/** Brings a play's copy up to date, if there is one. @param {Play} play The server's. */
export function updateCopy(play) {
  /** @type {Copy | null} */
  const copy = readStored(keyOf(play.id));
  if (copy && copy.play.revision <= play.revision) writeCopy(play, copy.at);
}

/**
 * Lists a game's plays as they were last shown, the last one used first. Each has the server's
 * copy as `confirmed`, which is what `Game.open` lays the kept moves over.
 *
 * @param {string} game @returns {Play[]}
 */
export function listCopies(game) {
  const allKept = listKept();
  return readCopies(game).map(({ play }) => {
    play.elapsed_ms ??= play.updated_ms - play.created_ms; // Release 1.1 stored none.
    const kept = allKept.find(({ playId, turn }) => playId === play.id && turn === play.turn);
    const shown = { ...kept?.shown, view: { ...play.view, ...kept?.shown?.view } };
    return { ...play, ...shown, updated_ms: kept?.at ?? play.updated_ms, confirmed: play };
  });
}

/** @param {Play} play @param {number} at */
function writeCopy(play, at) {
  if (play.status === "playing")
    writeStored(keyOf(play.id), { play: { ...play, picture: null }, at });
  else forgetCopy(play.id);
}

/** Tells whether the copies are this page's player's. A tab may outlast its player's visit. */
function claimStorage() {
  const owner = readStored(offlineKey("player"), "none");
  const isFirstGuest = owner === "none" && !document.body.dataset.username;
  if (isFirstGuest) writeStored(offlineKey("player"), playerTag());
  return isFirstGuest || owner === playerTag();
}
