/** Asks the game's solver, in a worker that starts with the first question. */

import { t } from "../shared/i18n.js";
import { pageData } from "../shared/page.js";

/** @import {HintMark, Move, Play} from "../shared/types.js" */

/** @type {Worker | null} */
let worker = null;

/** @param {"hint" | "solution"} question @param {Play} play @returns {Promise<any>} */
function ask(question, play) {
  worker ??= new Worker(pageData().worker, { type: "module" });
  const asked = worker;
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    /** @param {unknown} cause */
    function fail(cause) {
      // The next question starts a new worker, since this one remembers what failed to load.
      asked.terminate();
      worker = null;
      console.warn("The solver failed:", cause);
      reject(new Error(t("The coach could not start. Check your connection, and try again.")));
    }
    port1.onmessage = ({ data }) => (data.failure ? fail(data.failure) : resolve(data.answer));
    asked.onerror = fail;
    asked.postMessage({ url: pageData().solver, question, play }, [port2]);
  }).finally(() => port1.close());
}

/** Returns the next hint, if there is one. @param {Play} play @returns {Promise<HintMark | null>} */
export const askHint = (play) => ask("hint", play);

/**
 * Returns each move to the end, with the play after it.
 *
 * @param {Play} play @returns {Promise<{move: Move, play: Play}[]>}
 */
export function askSolution(play) {
  // The page's rules expect a trail of moves to undo, which a replay's view lacks.
  return ask("solution", { ...play, view: { ...play.view, trail: "" } });
}
