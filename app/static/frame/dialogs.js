/** The questions that the frame asks before a new game. */

import { find } from "../shared/dom.js";

/**
 * Shows a modal question, and resolves to true if the player agrees.
 *
 * @param {string} question @param {string} detail @param {string} yesLabel
 * @returns {Promise<boolean>}
 */
function ask(question, detail, yesLabel) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#question"));
  find("h2", dialog).textContent = question;
  find("p", dialog).textContent = detail;
  find("[value=yes]", dialog).textContent = yesLabel;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** @param {string} detail */
const confirmNewGame = (detail) => ask("Start a new game?", detail, "New game");

/** Asks whether a new game may replace the account's save. */
export const confirmReplaceSave = () =>
  confirmNewGame("Your saved game is unfinished. The new one replaces it at its third move.");

/**
 * Asks whether to leave a play. One that has ended, or has no move, needs no question.
 *
 * @param {import("../shared/types.js").Play | null} play
 */
export async function confirmAbandon(play) {
  if (play?.status !== "playing" || !play.turn) return true;
  return confirmNewGame(
    play.daily ? "The challenge will wait on the home page." : "This game will end here.",
  );
}
