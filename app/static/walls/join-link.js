/** The way back from a game's page to the page on which a phone joined a wall. */

import { siteUrl } from "../shared/page.js";
import { readStored, writeStored } from "../shared/storage.js";
import { wallPath } from "./wall-stream.js";

const STORAGE_KEY = "wall-code";

/** @param {string} code */
export const rememberCode = (code) => writeStored(STORAGE_KEY, code);

/** Somebody who is still at the wall needs no valid code. @param {string} wall */
export const joinUrl = (wall) =>
  siteUrl(`${wallPath(wall)}/join/${encodeURIComponent(readStored(STORAGE_KEY, "again"))}`);
