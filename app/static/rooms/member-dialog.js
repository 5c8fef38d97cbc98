/** The host's dialog for renaming, moving and removing a member, and changing their team. */

import { send } from "../shared/api.js";
import { createElement, find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toast } from "../shared/messages.js";
import { ask } from "../shared/questions.js";

/**
 * Opens the dialog. Its list stays as it is while it is open, so that no name moves under a click.
 *
 * @param {import("./types.js").Room} room @param {string} [chosenId]
 */
export function openMemberDialog({ code, standings, teams }, chosenId) {
  if (!standings.length) return toast(t("Nobody has joined yet."));
  const dialog = /** @type {HTMLDialogElement} */ (find("#member"));
  const list = /** @type {HTMLSelectElement} */ (find("select", dialog));
  const field = /** @type {HTMLInputElement} */ (find("input", dialog));
  /** @param {string} name */
  const part = (name) => find(`[data-part=${name}]`, dialog);

  /**
   * Sends a request about the chosen member, and says how it went.
   *
   * @param {string} method @param {string} query @param {object | undefined} body
   * @param {(option: HTMLOptionElement) => string} onDone
   */
  async function act(method, query, body, onDone) {
    const option = list.selectedOptions[0];
    if (!option?.value) return list.focus();
    const path = `/rooms/${code}/members/${option.value}${query}`;
    part("outcome").textContent = await send(method, path, body).then(
      () => onDone(option),
      (error) => error.message,
    );
  }

  /** @param {boolean} mayReturn */
  const remove = (mayReturn) =>
    act("DELETE", `?may_return=${mayReturn}`, undefined, (option) => {
      option.remove();
      list.value = "";
      return mayReturn ? t("Removed. They can join again under another nickname.") : t("Removed.");
    });

  part("rename").onsubmit = (event) => {
    event.preventDefault();
    act("PATCH", "", { nickname: field.value }, (option) => {
      [option.text, field.value] = [field.value, ""];
      return t("Renamed. The old nickname stays taken.");
    });
  };
  const team = /** @type {HTMLSelectElement} */ (part("team"));
  const teamIds = new Map(standings.map((member) => [String(member.id), String(member.team)]));
  const showTeam = () => {
    team.value = teamIds.get(list.value) ?? "";
  };
  team.hidden = !teams.length;
  team.replaceChildren(
    ...teams.map(({ id, name }) => createElement("option", { value: String(id) }, name)),
  );
  list.onchange = showTeam;
  team.onchange = () =>
    act("PATCH", "", { team: Number(team.value) }, ({ value, text }) => {
      teamIds.set(value, team.value);
      return t("{name} now plays for {team}.", { name: text, team: team.selectedOptions[0].text });
    });
  part("move").onclick = () =>
    act("PATCH", "", { movable: true }, ({ text }) => {
      return t(
        "On the other device, join as “{name}” within five minutes. The score comes along.",
        { name: text },
      );
    });
  for (const name of ["remove", "bar"]) {
    part(name).onclick = () => {
      if (!list.value) return list.focus();
      ask(`#${name}-question`, () => remove(name === "remove"), list.selectedOptions[0].text);
    };
  }

  const byName = [...standings].sort((a, b) => a.nickname.localeCompare(b.nickname));
  list.replaceChildren(
    createElement("option", { value: "" }, t("Choose a player")),
    ...byName.map(({ id, nickname }) => createElement("option", { value: String(id) }, nickname)),
  );
  list.value = chosenId ?? "";
  showTeam();
  part("outcome").textContent = field.value = "";
  dialog.showModal();
}
