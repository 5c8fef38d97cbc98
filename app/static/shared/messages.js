/** Messages to the player: toasts, the status line, and announcements for screen readers. */

import { createElement, find, setText } from "./dom.js";

const TOAST_MS = 5000;
let toastTimer = 0;

/**
 * Shows a short message for a few seconds, or for longer if it has a link.
 *
 * @param {string} text @param {{href: string, label: string}} [link]
 */
export function toast(text, link) {
  const holder = find("#toast");
  // A modal dialog hides the rest of the page from sight and from screen readers.
  const place = document.querySelector(":modal") ?? document.querySelector(".play:has(#status)");
  (place ?? document.body).append(holder);
  const note = createElement("p", {}, text);
  if (link) note.append(" ", createElement("a", { href: link.href }, link.label));
  holder.replaceChildren(note);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => note.remove(), link ? 4 * TOAST_MS : TOAST_MS);
}

/** Shows an error's message as a toast. @param {unknown} error */
export const toastError = (error) => toast(error instanceof Error ? error.message : String(error));

/** Has screen readers read a text that is not shown. @param {string} text */
export function announce(text) {
  find("#announcer").replaceChildren(createElement("p", {}, text));
}

/** Sets the line beside the board that says what to do now. @param {string} text */
export const setStatus = (text) => setText(find("#status"), text);
