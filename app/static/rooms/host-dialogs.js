/** The host's dialogs for the room's options, its teams, and the coming round's game. */

import { send } from "../shared/api.js";
import { createElement, find, findAll } from "../shared/dom.js";
import { locale, t } from "../shared/i18n.js";
import { runInForm } from "./forms.js";
import { RoomOptions } from "./options.js";
import { isComparable, readPlan, showPlan } from "./plan-fields.js";
import { createTeamMark } from "./teams.js";

/** @import {Room} from "./types.js" */

/** @type {RoomOptions | undefined} */
let options;
/** The room as it was when the options opened. @type {Room} */
let opened;

/**
 * Opens a dialog, which closes once its form's task is done.
 *
 * @param {string} selector @param {() => Promise<unknown>} task
 */
function openForm(selector, task) {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  const form = /** @type {HTMLFormElement} */ (find("form", dialog));
  find(".error", form).textContent = "";
  find("[data-part=cancel]", form).onclick = () => dialog.close();
  form.onsubmit = (event) => {
    event.preventDefault();
    runInForm(form, () => task().then(() => dialog.close()));
  };
  dialog.showModal();
}

/** @param {Room} room */
export function openOptions(room) {
  opened = room;
  options ??= new RoomOptions(() => opened);
  options.show(room);
  const date = new Date(room.expires_ms).toLocaleDateString(locale(), { dateStyle: "medium" });
  find("#expiry").textContent = t("Unless it is played in again, this room is deleted on {day}.", {
    day: date,
  });
  const before = new Map(Object.entries(options.read()));
  openForm("#options", () => {
    // Only what was changed here is sent, since another device may have changed the rest.
    const changes = Object.entries(options?.read() ?? {}).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(before.get(name)),
    );
    return send("PATCH", `/rooms/${room.code}`, Object.fromEntries(changes));
  });
}

/** @param {Room} room */
export function openPlan(room) {
  const path = `/rooms/${room.code}`;
  const hasOthers = room.round > 1 || room.lineup.length > 0;
  const needsPoints = () =>
    room.scoring === "score" && hasOthers && !isComparable(readPlan(find("#plan")), room);
  showPlan(find("#plan"), room);
  find("#needs-points").hidden = true;
  find("#plan").onchange = () => {
    find("#needs-points").hidden = !needsPoints();
  };
  openForm("#plan", async () => {
    if (needsPoints()) await send("PATCH", path, { scoring: "points" });
    await send("POST", `${path}/rounds`, { round: room.round, ...readPlan(find("#plan")) });
  });
}

/** @param {Room} room */
export function openTeams({ code, teams }) {
  const inOrder = [...teams].sort((one, other) => one.id - other.id);
  find("#team-names").replaceChildren(
    ...inOrder.map((team) =>
      createElement(
        "li",
        {},
        createTeamMark(team),
        createElement("input", {
          class: "input",
          value: team.name,
          required: "",
          maxlength: "100",
          dir: "auto",
          "aria-label": t("Name of team {number}", { number: team.id }),
        }),
      ),
    ),
  );
  const shuffle = /** @type {HTMLInputElement} */ (find("#shuffle"));
  shuffle.checked = false;
  openForm("#team-dialog", async () => {
    /** @type {HTMLInputElement[]} */
    const names = findAll("#team-names input");
    for (const [at, { value: name }] of names.entries()) {
      const { id, name: before } = inOrder[at];
      if (name !== before) await send("PATCH", `/rooms/${code}/teams/${id}`, { name });
    }
    if (shuffle.checked) await send("POST", `/rooms/${code}/teams/shuffle`);
  });
}
