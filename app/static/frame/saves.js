/** The plays that a player can return to: the account's save, and this browser's last play. */

import { get, isApiError, send } from "../shared/api.js";
import { toast, toastError } from "../shared/messages.js";
import { isLoggedIn, loginUrl, pageData } from "../shared/page.js";
import { readStored, writeStored } from "../shared/storage.js";

/** @import {Play} from "../shared/types.js" */

const LOADED = "Your saved game is loaded.";

/**
 * Notes a play and its mode as this browser's last, unless it is a challenge.
 *
 * @param {Play} play
 */
export function rememberPlay({ id, game, mode, daily, rival }) {
  if (daily || rival) return;
  writeStored(`mode:${game}`, mode);
  writeStored(`play:${game}`, id);
}

/**
 * Returns `wanted` if the game has that mode, else the last one used, else the default.
 *
 * @param {string} [wanted]
 */
export function initialMode(wanted) {
  const modes = pageData().modes.split(" ");
  const last = readStored(`mode:${pageData().game}`);
  return /** @type {string} */ ([wanted, last].find((mode) => modes.includes(mode)) ?? modes[0]);
}

/**
 * Fetches a play of this page's game, or null.
 *
 * @param {string} [id] @returns {Promise<Play | null>}
 */
export async function findPlay(id) {
  const play = id ? await get(`/plays/${encodeURIComponent(id)}`).catch(() => null) : null;
  return play?.game === pageData().game ? play : null;
}

/** Fetches the account's save, or null. @returns {Promise<Play | null>} */
export async function findSave() {
  return isLoggedIn() ? get(`/saves/${pageData().game}`).catch(() => null) : null;
}

/**
 * Finds the play to continue: this browser's last if it has a move, or else the save, which a new
 * play would soon replace.
 *
 * @param {string} [mode] The mode that the browser's last play must have.
 */
export async function findUnfinished(mode) {
  const last = await findPlay(readStored(`play:${pageData().game}`));
  const local = last?.status === "playing" && (!mode || last.mode === mode) ? last : null;
  const saved = local?.turn ? null : await findSave();
  if (saved && saved.id !== local?.id) toast(LOADED);
  return saved ?? local;
}

/**
 * Makes a play the account's save, and tells the player how that went.
 *
 * @param {Play | null} play
 */
export async function save(play) {
  if (!isLoggedIn()) return askToLogIn("save");
  if (play?.status !== "playing") return toast("There is no game under way to save.");
  try {
    await send("PUT", `/saves/${play.game}`, { play: play.id });
    toast("Saved. From now on the save keeps up with every move.");
  } catch (error) {
    if (isApiError(error, 401)) askToLogIn("save");
    else toastError(error);
  }
}

/** Fetches the account's save, and tells the player how that went. */
export async function load() {
  if (!isLoggedIn()) return askToLogIn("load");
  const saved = await findSave();
  toast(saved ? LOADED : "You have no saved game here yet.");
  return saved;
}

/**
 * Offers a log-in that returns to this play, and then does `action`.
 *
 * @param {"save" | "load"} action
 */
function askToLogIn(action) {
  const query = new URLSearchParams(location.search);
  query.set("then", action);
  toast(`Log in to ${action} a game.`, { href: loginUrl(`?${query}`), label: "Log in" });
}
