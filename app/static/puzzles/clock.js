/** The time that a puzzle has taken: the server's, since the deal, by which ties are broken. */

import { onPlayShown, showExtraStat } from "../frame/display.js";
import { serverNow } from "../shared/api.js";
import { formatDuration } from "../shared/dom.js";
import { t } from "../shared/i18n.js";

/** @import {Play} from "../shared/types.js" */

const TICK_MS = 250;

/** The play's time when it was last seen unfinished. */
let running = { id: "", revision: 0, ms: 0 };

/** Returns a play's time in milliseconds. @param {Play} play */
export function timeOf({ id, status, revision, elapsed_ms, updated_ms }) {
  if (status === "playing") {
    running = { id, revision, ms: elapsed_ms + Math.max(0, serverNow() - updated_ms) };
    return running.ms;
  }
  // An ending that the page has predicted has no time from the server yet.
  return id === running.id && revision === running.revision ? running.ms : elapsed_ms;
}

/** Shows the open play's time beside its score. */
export function setUpClock() {
  /** @type {Play | null} */
  let shown = null;
  const tick = () => showExtraStat(t("Time"), formatDuration(shown ? timeOf(shown) : 0));
  onPlayShown((play) => {
    shown = play;
    tick();
  });
  setInterval(tick, TICK_MS);
  tick();
}
