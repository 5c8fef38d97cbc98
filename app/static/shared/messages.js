/** What a page says: toasts, words for screen readers, and questions. */

import { createElement, find, setText } from "./dom.js";

const TOAST_MS = 5000;
let toastTimer = 0;

/** @param {string} text @param {{href: string, label: string}} [link] A toast with one stays longer. */
export function toast(text, link) {
  const holder = find("#toast");
  // A modal dialog hides the rest of the page from sight and from screen readers.
  (document.querySelector(":modal") ?? document.body).append(holder);
  const note = createElement("p", {}, text);
  if (link) note.append(" ", createElement("a", { href: link.href }, link.label));
  holder.replaceChildren(note);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => note.remove(), link ? 4 * TOAST_MS : TOAST_MS);
}

/** @param {unknown} error */
export const toastError = (error) => toast(error instanceof Error ? error.message : String(error));

/** For screen readers alone. @param {string} text */
export function announce(text) {
  find("#announcer").replaceChildren(createElement("p", {}, text));
}

/** The line beside the board that says what to do now. @param {string} text */
export const setStatus = (text) => setText(find("#status"), text);

/** @param {string} question @param {string} detail @param {string} yes @returns {Promise<boolean>} */
export function ask(question, detail, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#question"));
  find("h2", dialog).textContent = question;
  find("p", dialog).textContent = detail;
  find("[value=yes]", dialog).textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** @type {Set<object>} */
const stalled = new Set();

/** The page says that it is reconnecting while anything is stalled. @param {object} who @param {boolean} is */
export function setStalled(who, is) {
  if (is) stalled.add(who);
  else stalled.delete(who);
  setText(find("#connection"), stalled.size ? "Reconnecting…" : "");
}
