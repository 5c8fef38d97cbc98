/** The entry script of the page that asks for a nickname, or takes a pass. */

import { runInForm } from "../rooms/forms.js";
import { isApiError, request, send } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { ask } from "../shared/questions.js";

const form = /** @type {HTMLFormElement} */ (find("#join"));
const path = `/rooms/${form.dataset.code}/members`;
const nickname = () => /** @type {HTMLInputElement} */ (find("#nickname"));

/** @type {HTMLInputElement | null} */
const pass = form.querySelector("#pass");
let suggestion = "";

async function join() {
  try {
    await send("POST", path, { nickname: nickname().value });
  } catch (error) {
    if (!isApiError(error, 409) || error.code !== "nickname_taken") throw error;
    if (nickname().value !== suggestion) throw error;
    await suggest();
    throw new Error(t("Somebody has just taken that one. Here is another."));
  }
  location.replace(String(form.dataset.next));
}

async function usePass() {
  await send("POST", path, { pass: pass?.value });
  location.replace(String(form.dataset.next));
}

async function suggest() {
  suggestion = (await request("GET", "/nicknames/random")).nickname;
  nickname().value = suggestion;
}

async function leave() {
  await send("DELETE", `${path}/me`);
  location.reload();
}

form.onsubmit = (event) => {
  event.preventDefault();
  runInForm(form, pass ? usePass : join);
};
if (pass?.hasAttribute("data-at-once")) form.requestSubmit();
form.querySelector("#suggest")?.addEventListener("click", () => runInForm(form, suggest));
form
  .querySelector("#leave")
  ?.addEventListener("click", () =>
    ask(
      "#leave-question",
      () => runInForm(form, leave),
      form.querySelector("a bdi")?.textContent ?? "",
    ),
  );
