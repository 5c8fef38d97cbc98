/** The host's buttons under the big screen. The stream shows what each has done. */

import { send } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { toastError } from "../shared/messages.js";
import { siteUrl } from "../shared/page.js";
import { ask } from "../shared/questions.js";

/** @import {Room} from "./types.js" */

const COUNTDOWN_SECONDS = 5;

/** Returns how much one press of "Add" gives, and its name. @param {Room} room */
function timeStep({ seconds }) {
  if (seconds >= 86_400) return { added: 86_400, name: "a day" };
  return seconds >= 3600 ? { added: 600, name: "10 minutes" } : { added: 60, name: "a minute" };
}

/** Shows the buttons that a phase calls for. @param {Room} room @param {import("./clock.js").Phase} phase */
export function showHostControls(room, phase) {
  const path = `/rooms/${room.code}`;
  /** @param {Parameters<typeof send>} request */
  const tell = (...request) => send(...request).catch(toastError);
  const isOn = phase === "countdown" || phase === "running";
  const { added, name } = timeStep(room);
  const locked = /** @type {HTMLInputElement} */ (find("#locked"));

  find("#start-round").hidden = phase !== "lobby";
  find("#start-round").onclick = () => tell("POST", `${path}/start?countdown=${COUNTDOWN_SECONDS}`);
  find("#add-time").hidden = find("#end").hidden = !isOn;
  find("#add-time").textContent = `Add ${name}`;
  find("#add-time").onclick = () =>
    tell("PATCH", path, { extra_seconds: room.extra_seconds + added });
  find("#end").onclick = () => ask("#end-question", () => tell("POST", `${path}/end`));
  // Left open, the question would end the next round.
  if (!isOn) /** @type {HTMLDialogElement} */ (find("#end-question")).close();
  const next = find("#next-round");
  next.hidden = phase !== "final" || room.round >= Number(next.dataset.most);
  find("#next-round").onclick = () => tell("POST", `${path}/rounds`, { round: room.round + 1 });
  find("#download").hidden = phase !== "final" && !room.standings[0]?.score;
  if (locked.dataset.stored !== String(room.locked)) locked.checked = room.locked;
  locked.dataset.stored = String(room.locked);
  locked.onchange = () => tell("PATCH", path, { locked: locked.checked });
  find("#delete").onclick = () =>
    ask("#delete-question", () =>
      send("DELETE", path).then(() => location.replace(siteUrl("/")), toastError),
    );
}
