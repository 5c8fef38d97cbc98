/** The entry script of the page that asks for a nickname. */

import { request, send } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { runInForm } from "./forms.js";

const form = /** @type {HTMLFormElement} */ (find("#join"));
const path = `/rooms/${form.dataset.code}/members`;
const nickname = () => /** @type {HTMLInputElement} */ (find("#nickname"));

async function join() {
  await send("POST", path, { nickname: nickname().value });
  location.replace(String(form.dataset.next));
}

async function suggest() {
  nickname().value = (await request("GET", "/nicknames/random")).nickname;
}

async function leave() {
  await send("DELETE", `${path}/me`);
  location.reload();
}

form.onsubmit = (event) => {
  event.preventDefault();
  runInForm(form, join);
};
form.querySelector("#suggest")?.addEventListener("click", () => runInForm(form, suggest));
form.querySelector("#leave")?.addEventListener("click", () => runInForm(form, leave));
