/** The entry script of a room's class page, where the host adds members and replaces passes. */

import { runInForm } from "../rooms/forms.js";
import { readNicknames } from "../rooms/roster.js";
import { send } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toastError } from "../shared/messages.js";
import { siteUrl } from "../shared/page.js";
import { ask } from "../shared/questions.js";

const form = /** @type {HTMLFormElement} */ (find("#roster"));
const list = /** @type {HTMLTextAreaElement} */ (find("#nicknames"));
const path = `/rooms/${form.dataset.code}`;

form.onsubmit = (event) => {
  event.preventDefault();
  runInForm(form, async () => {
    const nicknames = readNicknames(list.value);
    if (!nicknames.length) throw new Error(t("Type or paste at least one nickname."));
    await send("POST", `${path}/roster`, { nicknames });
    list.value = "";
    location.reload();
  });
};

for (const button of findAll("[data-member]")) {
  const { member = "", nickname } = button.dataset;
  const replace = () =>
    send("POST", `${path}/members/${member}/pass`).then(
      () => location.assign(siteUrl(`${path}/passes`, { member })),
      toastError,
    );
  button.onclick = () => ask("#pass-question", replace, nickname);
}
