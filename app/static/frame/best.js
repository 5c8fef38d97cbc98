/** The player's best score in the open mode, beside the score. */

import { request } from "../shared/api.js";
import { t } from "../shared/i18n.js";
import { isOfflinePage, offlineKey } from "../shared/offline.js";
import { pageData } from "../shared/page.js";
import { readStored, writeStored } from "../shared/storage.js";
import { onPlayShown, showExtraStat } from "./display.js";

/** @import {Play} from "../shared/types.js" */

/** A daily challenge has a board of its own. @param {Play | null} play */
const rankedScore = (play) => (play?.ranked && !play.daily ? play.score : 0);

/** Names a mode, or one of its variants. @param {Pick<Play, "mode" | "variant">} played */
const boardOf = ({ mode, variant }) => (variant ? `${mode}/${variant}` : mode);

/** They go when the browser's player changes. @param {Record<string, number>} bests By mode. */
function keepForOffline(bests) {
  if (!navigator.serviceWorker) return;
  const key = offlineKey("bests");
  writeStored(key, { ...readStored(key), [pageData().game]: bests });
}

/** Shows the best, and keeps it up to date. @param {import("./game.js").Game<any>} game */
export function setUpBest(game) {
  /** By mode. @type {Record<string, number>} */
  let bests = isOfflinePage() ? { ...readStored(offlineKey("bests"))?.[pageData().game] } : {};
  /** @type {Play | null} */
  let shown = null;

  function draw() {
    if (shown?.status !== "playing" && rankedScore(shown) > (bests[boardOf(game)] ?? 0)) {
      keepForOffline({ ...bests, [boardOf(game)]: rankedScore(shown) });
    }
    showExtraStat(t("Best"), Math.max(bests[boardOf(game)] ?? 0, rankedScore(shown)) || "–");
  }

  /** @param {string} mode @param {number} score */
  function raise(mode, score) {
    bests = { ...bests, [mode]: Math.max(bests[mode] ?? 0, score) };
    keepForOffline(bests);
  }

  async function load() {
    const answer = await request("GET", `/games/${pageData().game}/bests`).catch(() => null);
    for (const [mode, score] of Object.entries(answer?.bests ?? {})) raise(mode, score);
    for (const [mode, scores] of Object.entries(answer?.variants ?? {})) {
      for (const variant in scores) raise(boardOf({ mode, variant }), scores[variant]);
    }
    if (answer) keepForOffline(bests);
    draw();
  }

  onPlayShown((play) => {
    const last = shown;
    shown = play;
    if (last && last.id !== play?.id && rankedScore(last) > (bests[boardOf(last)] ?? 0)) {
      // Some games count a score as it is earned, and others only at the end. The server knows.
      if (last.status === "playing") load();
      else raise(boardOf(last), last.score);
    }
    draw();
  });
  addEventListener("online", load);
  draw();
  load();
}
