/** The dialog with a wall's controls. It is imported when it first opens. */

import { request } from "../shared/api.js";
import { createElement, find, findAll, setText } from "../shared/dom.js";
import { t, tc } from "../shared/i18n.js";
import { toast, toastError } from "../shared/messages.js";
import { siteUrl } from "../shared/page.js";
import { ask } from "../shared/questions.js";

/** @typedef {{id: number, name: string | null, seat: number | null, is_away: boolean}} Person */

const POLL_MS = 2000;

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (find(`#${id}`));

/** @returns {HTMLInputElement[]} */
const gameBoxes = () => findAll("#wall-rules [name=games]");

/**
 * Opens the dialog, and keeps it up to date until it is closed.
 *
 * @param {string} path The wall's, in the API. @param {Record<string, string>} headers Its key.
 */
export async function openOperatorPanel(path, headers) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#operator"));
  let [asked, listed] = [0, ""];
  /** @type {string[]} */
  let offered = [];

  /**
   * Sends a request, and shows the controls that it answers with, unless a later one was sent.
   *
   * @param {string} method @param {string} to @param {unknown} [body]
   */
  async function call(method, to, body) {
    const number = ++asked;
    const controls = await request(method, path + to, body, { headers });
    if (number === asked) show(controls);
    return controls;
  }

  /** @param {object} changes */
  const change = (changes) => call("PATCH", "/controls", changes);

  /** @param {any} controls */
  function show({ paused, blacked_out, bridge_connected, people, departed, games }) {
    for (const link of findAll("[data-if-offered]")) {
      link.hidden = !games.includes(link.dataset.ifOffered);
    }
    offered = games;
    field("paused").checked = paused;
    field("blacked-out").checked = blacked_out;
    setText(
      find("#operator-bridge"),
      bridge_connected
        ? t("A bridge is connected.")
        : t("No bridge is connected with this wall’s key."),
    );
    // An unchanged list is left alone, so that its buttons keep the focus.
    const latest = JSON.stringify([people, departed]);
    if (latest === listed) return;
    listed = latest;
    find("#people").replaceChildren(
      ...people.map((/** @type {Person} */ each) => createRow(each, true)),
      ...departed.map((/** @type {Person} */ each) => createRow(each, false)),
    );
    find("#nobody").hidden = people.length + departed.length > 0;
  }

  /** @param {Person} person @param {boolean} isHere */
  function createRow({ id, name, seat, is_away }, isHere) {
    const shown = name ?? t("No name");
    /** @param {string} label @param {string} question @param {string} query */
    const button = (label, question, query) => {
      const attributes = { type: "button", class: "button", "aria-label": `${label}: ${shown}` };
      const element = createElement("button", attributes, label);
      const act = () => call("DELETE", `/people/${id}${query}`).catch(toastError);
      element.onclick = () => ask(question, act, shown);
      return element;
    };
    const place = seat ? t("Playing") : is_away ? t("Away") : t("Waiting");
    const where = isHere ? place : t("Left, and among tonight’s best");
    return createElement(
      "li",
      {},
      createElement("p", {}, createElement("bdi", {}, shown), createElement("small", {}, where)),
      ...(isHere ? [button(tc("a player in a queue", "Skip"), "#skip-question", "")] : []),
      ...(name ? [button(t("Remove name"), "#remove-name-question", "?remove_name=true")] : []),
    );
  }

  field("paused").onchange = () => change({ paused: field("paused").checked }).catch(toastError);
  field("blacked-out").onchange = () =>
    change({ blacked_out: field("blacked-out").checked }).catch(toastError);
  find("#wall-rules").onsubmit = (event) => {
    event.preventDefault();
    const [opens, closes, cap] = ["opens", "closes", "max-streak"].map((id) => field(id).value);
    const hours = opens || closes ? { opens, closes } : null;
    const games = gameBoxes().flatMap((box) => (box.checked ? box.value : []));
    const limits = {
      max_streak: cap ? Number(cap) : null,
      turn_seconds: field("turn-seconds").valueAsNumber,
    };
    // An unchanged choice is not sent, so that it keeps any game that is switched off for now.
    const choice = String(games) === String(offered) ? {} : { games };
    change({ ...limits, ...choice, hours }).then(() => toast(t("Saved.")), toastError);
  };
  find("#poster").onclick = async () => {
    const link = await request("PUT", `${path}/poster`, undefined, { headers }).catch(toastError);
    if (link) location.assign(siteUrl(`${path}/poster/${link.url.split("/").pop()}`));
  };

  const { max_streak, hours, timezone, games, turn_seconds } = await call("GET", "/controls");
  for (const box of gameBoxes()) box.checked = games.includes(box.value);
  field("turn-seconds").value = turn_seconds;
  field("max-streak").value = max_streak ?? "";
  field("opens").value = hours?.opens ?? "";
  field("closes").value = hours?.closes ?? "";
  setText(find("#timezone"), timezone);
  if (dialog.open) return;
  dialog.showModal();
  const timer = setInterval(() => call("GET", "/controls").catch(() => {}), POLL_MS);
  dialog.addEventListener("close", () => clearInterval(timer), { once: true });
}
