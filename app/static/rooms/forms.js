/** What the rooms' forms share. */

import { ApiError } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";

/**
 * Runs a form's request unless one is under way, and shows its refusal in the form.
 *
 * @param {HTMLFormElement} form @param {() => Promise<unknown>} task
 */
export async function runInForm(form, task) {
  if (form.hasAttribute("data-sending")) return;
  form.toggleAttribute("data-sending", true);
  find(".error", form).textContent = "";
  try {
    await task();
  } catch (error) {
    find(".error", form).textContent = /** @type {Error} */ (error).message;
    const field = error instanceof ApiError ? error.field : null;
    findAll("input", form)
      .find((input) => input.id === field)
      ?.focus();
  }
  form.removeAttribute("data-sending");
}
