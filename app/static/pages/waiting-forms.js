/**
 * Sends a form whose password check may queue behind a crowd's.
 *
 * The page stays as it is meanwhile, so nothing that was typed is lost. Only a 503 is tried again:
 * after any other failure the form may have been taken, so its player decides.
 */

import { createElement, find, findAll, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";

const NOTICE_AFTER_MS = 1500;
const DEFAULT_RETRY_SECONDS = 2;
const GIVE_UP_MS = 5 * 60_000;
const WAITING = t("Waiting for your turn. Keep this page open.");
const BUSY = t("The site is busy. Keep this page open: it tries again by itself.");
const NO_ANSWER = t("The site did not answer. What you typed is still here, so try again.");

/**
 * Returns the address to go on to, or null once the page shows why it stays.
 *
 * @param {HTMLFormElement} form @returns {Promise<string | null>}
 */
export async function sendUntilAnswered(form) {
  const notice = clearedNotice(form);
  const timer = setTimeout(() => setText(notice, notice.textContent || WAITING), NOTICE_AFTER_MS);
  try {
    const response = await postWhileBusy(form, () => setText(notice, BUSY));
    setText(notice, "");
    if (response.status === 204) return response.headers.get("Location");
    if (response.status < 500 && showPage(await response.text())) return null;
  } catch {
    // The network failed, which the notice says.
  } finally {
    clearTimeout(timer);
  }
  setText(notice, NO_ANSWER);
  return null;
}

/** @param {HTMLFormElement} form @param {() => void} onBusy */
async function postWhileBusy(form, onBusy) {
  const body = new FormData(form);
  const deadline = performance.now() + GIVE_UP_MS;
  for (;;) {
    // A field named "action" hides `form.action`.
    const response = await fetch(form.getAttribute("action") ?? "", {
      method: "POST",
      headers: { "Afterglow-Form": "script" },
      body: new URLSearchParams([...body].map(([name, value]) => [name, String(value)])),
    });
    if (response.status !== 503 || performance.now() > deadline) return response;
    onBusy();
    const seconds = Number(response.headers.get("Retry-After")) || DEFAULT_RETRY_SECONDS;
    // The random part keeps a crowd from coming back all at once.
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000 * (1 + Math.random())));
  }
}

/** @param {HTMLFormElement} form */
function clearedNotice(form) {
  for (const old of findAll(".waiting", form)) old.remove();
  const notice = createElement("p", { class: "waiting", role: "status" });
  find("button", form).after(notice);
  return notice;
}

/** Shows the server's refusal. Returns false if it is no page of this site. @param {string} html */
function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const main = page.querySelector("main#main");
  if (!main) return false;
  find("#main").replaceWith(main);
  document.title = page.title;
  findAll("[autofocus]", main)[0]?.focus();
  return true;
}
