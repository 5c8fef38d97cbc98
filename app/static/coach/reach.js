/** Keeps the coach from waiting for a server that is out of reach. */

import { get } from "../shared/api.js";
import { isCutOff, unlessCutOff } from "../shared/connection.js";

/** On a train the browser mostly calls itself online, and only requests tell. */
export const isOutOfReach = () => !navigator.onLine || isCutOff();

/**
 * Waits until the server has the open play's moves and answers, or else throws `message`.
 *
 * @param {import("../frame/game.js").Game<any>} game @param {string} message
 */
export async function reachServer(game, message) {
  const fail = () => {
    throw new Error(message);
  };
  if (isOutOfReach()) fail();
  await unlessCutOff(() => Promise.all([game.drained, get("/me")]), fail);
}
