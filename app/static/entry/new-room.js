/** The entry script of the page that opens a room. */

import { runInForm } from "../rooms/forms.js";
import { RoomOptions } from "../rooms/options.js";
import { randomId, request } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";
import { siteUrl } from "../shared/page.js";

const form = /** @type {HTMLFormElement} */ (find("#new-room"));
let requestKey = randomId();

/** @param {string} name */
const chosen = (name) => String(new FormData(form).get(name));

function onChoice() {
  requestKey = randomId();
  for (const modes of findAll("[data-game]", form)) {
    modes.hidden = modes.dataset.game !== chosen("game");
  }
  find("#length").hidden = Boolean(form.querySelector("fieldset[data-knockout]:not([hidden])"));
  for (const variants of findAll("[data-game] [data-variants]", form)) {
    variants.hidden =
      variants.dataset.variants !== `${chosen("game")} ${chosen(`mode-${chosen("game")}`)}`;
  }
}

/** @returns {import("../rooms/types.js").Plan} */
function firstRound() {
  const game = chosen("game");
  /** @type {HTMLSelectElement[]} */
  const parts = findAll("[data-game] [data-variants]:not([hidden]) select", form);
  const variant = parts.map(({ value }) => value).join("/") || null;
  return {
    game,
    mode: chosen(`mode-${game}`),
    variant,
    seconds: Number(chosen("seconds")),
  };
}

const options = new RoomOptions(firstRound);

async function openRoom() {
  const fields = { ...firstRound(), ...options.read() };
  const headers = { "Idempotency-Key": requestKey };
  const { code } = await request("POST", "/rooms", fields, { headers });
  location.assign(siteUrl(`/rooms/${code}`));
}

form.onchange = onChoice;
addEventListener("pageshow", onChoice);
form.onsubmit = (event) => {
  event.preventDefault();
  runInForm(form, openRoom);
};
