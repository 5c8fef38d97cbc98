/** Asks the solvers, whose worker starts with the first question. */

import { find } from "../shared/dom.js";

/** @import {Move, Play} from "../shared/types.js" */

/** @type {Worker | null} */
let worker = null;

/** @param {"hint" | "solution"} question @param {Play} play @returns {Promise<any>} */
function ask(question, play) {
  worker ??= new Worker(String(find("[data-worker]").dataset.worker), { type: "module" });
  const asked = worker;
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    asked.onerror = () => {
      // The next question starts a new worker, in case this one failed to load.
      asked.terminate();
      worker = null;
      reject(new Error("The coach could not start. Check your connection, and try again."));
    };
    asked.postMessage({ question, play }, [port2]);
  }).finally(() => port1.close());
}

/** Returns the best next move, if there is one. @param {Play} play @returns {Promise<Move | null>} */
export const askHint = (play) => ask("hint", play);

/**
 * Returns each move to the end, with the play after it.
 *
 * @param {Play} play @returns {Promise<{move: Move, play: Play}[]>}
 */
export const askSolution = (play) => ask("solution", play);
