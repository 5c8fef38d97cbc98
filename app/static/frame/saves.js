/** The account's one saved game. */

import { get, isApiError, request, retry } from "../shared/api.js";
import { toast, toastError } from "../shared/messages.js";

/** @import {Play} from "../shared/types.js" */

export const isLoggedIn = Boolean(document.body.dataset.username);

/** @param {string} game @returns {Promise<Play | null>} */
export async function findSave(game) {
  return isLoggedIn ? get(`/saves/${game}`).catch(() => null) : null;
}

/** @param {Play | null} play */
export async function save(play) {
  if (!isLoggedIn) return askToLogIn("save");
  if (play?.status !== "playing") return toast("There is no game under way to save.");
  try {
    await retry(() => request("PUT", `/saves/${play.game}`, { play: play.id }));
    toast("Saved. From now on the save keeps up with every move.");
  } catch (error) {
    if (isApiError(error, 401)) askToLogIn("save");
    else toastError(error);
  }
}

/** @param {string} game */
export async function load(game) {
  if (!isLoggedIn) return askToLogIn("load");
  const saved = await findSave(game);
  toast(saved ? "Your saved game is loaded." : "You have no saved game here yet.");
  return saved;
}

/** Afterwards the page comes back to this very game, and does what was asked. @param {"save" | "load"} wish */
function askToLogIn(wish) {
  const back = new URL(location.href);
  back.searchParams.set("then", wish);
  const href = `/login?next=${encodeURIComponent(back.pathname + back.search)}`;
  toast(`Log in to ${wish} a game.`, { href, label: "Log in" });
}
