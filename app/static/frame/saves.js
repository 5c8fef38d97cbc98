/** The plays that a player can return to: the unfinished ones, and the account's save. */

import { get, isApiError, send, serverNow, stalledMs } from "../shared/api.js";
import { t } from "../shared/i18n.js";
import { toast, toastError } from "../shared/messages.js";
import { isOfflinePage } from "../shared/offline.js";
import { isLoggedIn, loginUrl, pageData } from "../shared/page.js";
import { readStored, writeStored } from "../shared/storage.js";

/** @import {Play} from "../shared/types.js" */

export const PLAYS_PER_PAGE = 10;
const FRESH_DEAL_MS = 60_000;

/**
 * Notes a play and its mode as this browser's last, unless it is a challenge.
 *
 * @param {Play} play
 */
export function rememberPlay({ id, game, mode, daily, rival, room }) {
  if (daily || rival || room || pageData().pageMode) return;
  writeStored(`mode:${game}`, mode);
  writeStored(`play:${game}`, id);
}

/** Returns `name` if the game has such a mode. @param {string} [name] */
export const knownMode = (name) =>
  pageData()
    .modes.split(" ")
    .find((mode) => mode === name);

/**
 * Returns `wanted` if the game has that mode, else the last one used, else the default.
 *
 * @param {string} [wanted]
 */
export function initialMode(wanted) {
  const { game, modes } = pageData();
  return knownMode(wanted) ?? knownMode(readStored(`mode:${game}`)) ?? modes.split(" ")[0];
}

/**
 * Returns a play, or the one that has taken its place since.
 *
 * @param {Play} play @returns {Promise<Play>}
 */
export const followReplacements = async (play) =>
  play.replaced_by ? followReplacements(await get(`/plays/${play.replaced_by}`)) : play;

/**
 * Fetches a play of this page's game, or null.
 *
 * @param {string} [id] @returns {Promise<Play | null>}
 */
export async function findPlay(id) {
  const play = id ? await get(`/plays/${encodeURIComponent(id)}`).catch(() => null) : null;
  return play?.game === pageData().game ? followReplacements(play).catch(() => play) : null;
}

/**
 * Fetches a page of the player's unfinished plays, newest move first.
 *
 * @param {Record<string, string>} [query]
 * @returns {Promise<{plays: Play[], next_page: number | null}>}
 */
export function listUnfinished(query) {
  const search = new URLSearchParams({ per_page: String(PLAYS_PER_PAGE), ...query });
  return get(`/games/${pageData().game}/unfinished?${search}`);
}

/**
 * Fetches the unfinished play with the newest move, or null.
 *
 * @param {string} [mode] @returns {Promise<Play | null>}
 */
export async function findUnfinished(mode) {
  return (await listUnfinished({ per_page: "1", ...(mode && { mode }) })).plays[0] ?? null;
}

/** An unplayed deal's time runs too, so an old one would start its player late. @param {Play} play */
const isStale = ({ turn, updated_ms }) => !turn && serverNow() - updated_ms > FRESH_DEAL_MS;

/**
 * Fetches this browser's last play if it is still unfinished, or null. One with no move is on no
 * list, but saves dealing another.
 *
 * @param {string} mode
 */
export async function findLastPlay(mode) {
  const last = await findPlay(readStored(`play:${pageData().game}`));
  return last?.status === "playing" && last.mode === mode && !isStale(last) ? last : null;
}

/**
 * Makes a play the account's save, and tells the player how that went.
 *
 * @param {Play | null} play
 */
export async function save(play) {
  if (isOfflinePage() && stalledMs())
    return toast(t("You are offline. This browser keeps your game."));
  if (!isLoggedIn()) return askToLogIn("save");
  if (play?.status !== "playing") return toast(t("There is no game under way to save."));
  try {
    await send("PUT", `/saves/${play.game}`, { play: play.id });
    toast(t("Saved. From now on the save keeps up with every move."));
  } catch (error) {
    if (isApiError(error, 401)) askToLogIn("save");
    else toastError(error);
  }
}

/**
 * Builds a link to the log-in page that returns to this play, and then does `action`.
 *
 * @param {"save" | "load"} action
 */
export function loginUrlFor(action) {
  const query = new URLSearchParams(location.search);
  query.set("then", action);
  return loginUrl(`?${query}`);
}

/** Offers a log-in in a toast. @param {"save" | "load"} action */
export function askToLogIn(action) {
  toast(action === "save" ? t("Log in to save a game.") : t("Log in to load a game."), {
    href: loginUrlFor(action),
    label: t("Log in"),
  });
}
