/** The host's buttons under the big screen. The stream shows what each has done. */

import { send } from "../shared/api.js";
import { find, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toastError } from "../shared/messages.js";
import { siteUrl } from "../shared/page.js";
import { ask } from "../shared/questions.js";
import { openOptions, openPlan, openTeams } from "./host-dialogs.js";

/** @import {Room} from "./types.js" */

const COUNTDOWN_SECONDS = 5;

/** Returns how much one press of "Add" gives, and its name. @param {Room} room */
function timeStep({ seconds }) {
  if (seconds >= 86_400) return { added: 86_400, label: t("Add a day") };
  return seconds >= 3600
    ? { added: 600, label: t("Add 10 minutes") }
    : { added: 60, label: t("Add a minute") };
}

/**
 * Sets a switch when the room's value changes, so that an event does not undo a press on its way.
 *
 * @param {string} selector @param {boolean} stored @param {(isOn: boolean) => unknown} onChange
 */
function bindSwitch(selector, stored, onChange) {
  const box = /** @type {HTMLInputElement} */ (find(selector));
  if (box.dataset.stored !== String(stored)) box.checked = stored;
  box.dataset.stored = String(stored);
  box.onchange = () => onChange(box.checked);
}

/**
 * Ignores the rest of a double click, which lands on the button that has taken the first one's place.
 *
 * @param {() => unknown} action @returns {(event: MouseEvent) => void}
 */
const onFirstClick = (action) => (event) => {
  if (event.detail < 2) action();
};

/** Shows the buttons that a phase calls for. @param {Room} room @param {import("./clock.js").Phase} phase */
export function showHostControls(room, phase) {
  const path = `/rooms/${room.code}`;
  /** @param {Parameters<typeof send>} request */
  const tell = (...request) => send(...request).catch(toastError);
  const isOn = ["countdown", "running", "paused"].includes(phase);
  const { added, label: addLabel } = timeStep(room);

  const start = `${path}/start?countdown=${COUNTDOWN_SECONDS}`;
  for (const id of ["#start-round", "#warm-up", "#change-game"])
    find(id).hidden = phase !== "lobby";
  find("#start-round").onclick = onFirstClick(() => tell("POST", start));
  find("#warm-up").onclick = onFirstClick(() => tell("POST", `${start}&warm_up=true`));
  find("#change-game").onclick = () => openPlan(room);
  find("#pause").hidden = phase !== "running" && phase !== "paused";
  find("#pause").classList.toggle("primary", room.paused);
  setText(find("#pause"), room.paused ? t("Go on") : t("Pause"));
  find("#pause").onclick = onFirstClick(() => tell("PATCH", path, { paused: !room.paused }));
  find("#edit-teams").hidden = !room.teams.length || phase !== "lobby";
  find("#edit-teams").onclick = () => openTeams(room);
  find("#more-options").onclick = () => openOptions(room);
  find("#add-time").hidden = find("#end").hidden = !isOn;
  find("#add-time").textContent = addLabel;
  find("#add-time").onclick = () =>
    tell("PATCH", path, { extra_seconds: room.extra_seconds + added });
  find("#end").onclick = () => ask("#end-question", () => tell("POST", `${path}/end`));
  // Left open, the question would end the next round.
  if (!isOn) /** @type {HTMLDialogElement} */ (find("#end-question")).close();
  const next = find("#next-round");
  const round = room.warm_up ? room.round : room.round + 1;
  next.hidden = phase !== "final" || round > Number(next.dataset.most);
  const label = room.lineup.length ? t("Next round") : t("Another round");
  setText(next, room.warm_up ? t("Now for real") : label);
  next.onclick = () => tell("POST", `${path}/rounds`, { round });
  find("#report").hidden = isOn || (room.round === 1 && (phase !== "final" || room.warm_up));
  find("#joining-option").hidden = phase === "final";
  find("#everybody-option").hidden = phase === "lobby" && !(room.round > 1 && room.show_everybody);
  bindSwitch("#locked", room.locked, (locked) => tell("PATCH", path, { locked }));
  bindSwitch("#everybody", room.show_everybody, (show_everybody) =>
    tell("PATCH", path, { show_everybody }),
  );
  find("#delete").onclick = () =>
    ask("#delete-question", () =>
      send("DELETE", path).then(() => location.replace(siteUrl("/")), toastError),
    );
}
