/** Asks for new plays of the page's game, and finds the one that a page opens on. */

import { createPlay, isApiError } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toast, toastError } from "../shared/messages.js";
import { isOfflinePage, loadOffline } from "../shared/offline.js";
import { pageData } from "../shared/page.js";
import { readStored } from "../shared/storage.js";
import { readAddress } from "./address.js";
import { findLastPlay, findPlay, findUnfinished, initialMode, knownMode } from "./saves.js";

/** @import {Play} from "../shared/types.js" */
/** @typedef {Pick<import("./game.js").GameHooks<any>, "newPlayFields" | "openingView" | "manualStart" | "onDealRefused">} Options */

const NO_WALL_KEY = t(
  "This browser does not have the wall’s key, so this game is not on the wall.",
);

/**
 * Deals a play, on the wall that the address names. With no network, a plain one is practice.
 *
 * @param {Record<string, unknown>} fields @param {Options} options @returns {Promise<Play>}
 */
export async function deal(fields, options) {
  const { wall: wallName, turn } = readAddress();
  const wall = (wallName && readStored(`wall:${wallName}`)) || undefined;
  if (wallName && !wall) toast(NO_WALL_KEY);
  const onWall = wall ? { wall, interrupt: false } : { turn_at: turn };
  const online = () =>
    dealWithFallbacks({
      game: pageData().game,
      ...onWall,
      ...fields,
      ...options.newPlayFields?.(),
      ...(fields.rival || fields.daily || fields.day ? { variant: undefined } : {}),
    }).catch((error) => {
      options.onDealRefused?.(error);
      throw error;
    });
  const isPlain = !(wall || turn || fields.daily || fields.day || fields.rival || fields.fork);
  const offline = isPlain && (await loadOffline());
  const more = { ...options.newPlayFields?.(), view: options.openingView?.() };
  return offline ? offline.deal(online, String(fields.mode), more) : online();
}

/**
 * Deals a play, without a stored picture or wall's key that the server no longer accepts.
 *
 * @param {Record<string, unknown>} fields @returns {Promise<Play>}
 */
async function dealWithFallbacks(fields) {
  try {
    return await createPlay(fields);
  } catch (error) {
    if (!isApiError(error, 403, 409, 422)) throw error;
    if (error.code === "wall_busy" && (await mayInterrupt()))
      return dealWithFallbacks({ ...fields, interrupt: true });
    if (error.code === "no_such_picture") return dealWithFallbacks({ ...fields, picture: null });
    if (error.code !== "wrong_wall_key") throw error;
    toast(NO_WALL_KEY);
    return dealWithFallbacks({ ...fields, wall: null });
  }
}

/** Asks whether to end the match that is on the wall. @returns {Promise<boolean>} */
async function mayInterrupt() {
  const { ask } = await import("../shared/questions.js");
  return new Promise((resolve) => {
    ask("#interrupt-question", () => resolve(true));
    find("#interrupt-question").addEventListener("close", () => resolve(false), { once: true });
  });
}

/**
 * Returns the play that the address asks for, or else an unfinished one, or else a new one.
 *
 * @param {import("./address.js").Address} address @param {Options} options
 * @returns {Promise<Play | null>}
 */
export async function findFirstPlay(address, options) {
  const online = () => findFirstPlayOnline(address, options);
  const offline = isOfflinePage() && (await loadOffline());
  if (!offline) return online();
  const wanted = { id: address.play, mode: knownMode(address.mode) };
  const newMode = options.manualStart ? null : initialMode(address.mode);
  return offline.findFirstPlay(online, wanted, newMode, options.newPlayFields?.());
}

/** @type {typeof findFirstPlay} */
async function findFirstPlayOnline({ play: id, rival, daily, day, mode, wall }, options) {
  let play = await findPlay(id);
  if (!play && (rival ?? daily ?? day) !== undefined) {
    const challenge = day === undefined ? { daily: true } : { day };
    const fields = rival === undefined ? challenge : { rival, resume: true };
    play = (await deal(fields, options).catch(toastError)) ?? null;
  }
  if (!wall) play ??= await findUnfinished(knownMode(mode));
  if (play || options.manualStart) return play;
  if (!wall) play = await findLastPlay(initialMode(mode));
  return play ?? deal({ mode: initialMode(mode) }, options);
}
