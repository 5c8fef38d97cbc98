/** The form in which a player keeps, rerolls or types a nickname. */

import { get } from "../shared/api.js";
import { find, setText } from "../shared/dom.js";

/**
 * Connects the form. An error that `onSubmit` throws is shown under the field.
 *
 * @param {(nickname: string) => Promise<unknown>} onSubmit
 */
export function setUpNicknameForm(onSubmit) {
  const form = find("#nickname-form");
  const field = /** @type {HTMLInputElement} */ (find("input", form));
  const submit = find("[type=submit]", form);

  /** @param {unknown} [error] */
  function showError(error) {
    setText(find("#nickname-error"), error instanceof Error ? error.message : "");
    field.setAttribute("aria-invalid", String(Boolean(error)));
  }

  field.oninput = () => showError();
  find("#another-name").onclick = async () => {
    try {
      field.value = (await get("/nicknames/random")).nickname;
      showError();
    } catch (error) {
      showError(error);
    }
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    showError();
    submit.toggleAttribute("disabled", true);
    await onSubmit(field.value).catch(showError);
    submit.removeAttribute("disabled");
  };
  submit.removeAttribute("disabled");
  return field;
}
