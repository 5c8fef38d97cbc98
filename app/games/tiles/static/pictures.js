/** The built-in pictures, and which picture a play shows. */

import { sleep } from "#shared/api.js";
import { find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { readStored, writeStored } from "#shared/storage.js";

/** @typedef {{id: string, url: string}} Photo */

/** By file name. The first is the default. @type {Record<string, string>} */
export const BUILT_IN = {
  harbour: t("A harbour at dusk"),
  aurora: t("A cabin under the northern lights"),
  reef: t("A coral reef"),
  orbit: t("A rocket among planets"),
  canyon: t("A train in the desert"),
  owl: t("An owl in an autumn wood"),
};

const NAMES = Object.keys(BUILT_IN);
const DAY_MS = 86_400_000;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 30_000;

/** Returns the player's own picture for the next game, or null. @returns {Photo | null} */
export const chosenPhoto = () => readStored("tiles:picture");

/** Returns the name of the picture for games without a photo. */
export const chosenBuiltIn = () =>
  NAMES.find((name) => name === readStored("tiles:built-in")) ?? NAMES[0];

/** Sets the next game's picture. @param {Photo | string} picture A photo, or a built-in's name. */
export function choosePicture(picture) {
  const isBuiltIn = typeof picture === "string";
  writeStored("tiles:picture", isBuiltIn ? null : picture);
  if (isBuiltIn) writeStored("tiles:built-in", picture);
}

/** Returns the name of a day's picture. @param {string} day As YYYY-MM-DD. */
export const builtInOfDay = (day) => NAMES[Math.floor(Date.parse(day) / DAY_MS) % NAMES.length];

/** @param {string} name @param {ParentNode} [root] */
export const builtInUrl = (name, root) =>
  String(find(".tray", root).dataset.picture).replace(/\w+\.svg$/, `${name}.svg`);

/** @param {import("#shared/types.js").Play} play @param {ParentNode} root */
export function pictureUrlOf({ picture, built_in_picture, daily }, root) {
  const own = NAMES.find((name) => name === built_in_picture);
  return picture?.url ?? builtInUrl(own ?? (daily ? builtInOfDay(daily) : chosenBuiltIn()), root);
}

/**
 * Puts a picture on the tiles, and asks for it again until it loads. Meanwhile the tray has the
 * class `no-picture`.
 *
 * @param {HTMLElement} tray @param {string} url
 */
export async function showPicture(tray, url) {
  if (tray.dataset.wanted === url) return;
  tray.dataset.wanted = url;
  for (let tries = 0; tray.dataset.wanted === url && (!tries || tray.isConnected); tries += 1) {
    // A style never asks again for an address that has failed.
    const address = tries ? `${url}?try=${tries}` : url;
    tray.style.setProperty("--picture", `url("${address}")`);
    const hasLoaded = await new Promise((resolve) => {
      const [onload, onerror] = [() => resolve(true), () => resolve(false)];
      Object.assign(new Image(), { onload, onerror, src: address });
    });
    if (tray.dataset.wanted === url) tray.classList.toggle("no-picture", !hasLoaded);
    if (hasLoaded) return;
    await sleep(Math.min(FIRST_RETRY_MS * 2 ** tries, MAX_RETRY_MS));
  }
}
