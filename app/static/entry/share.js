/** Connects a page's Share button. An installed app has no address bar to copy from. */

import { findAll } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { hasShareSheet, share } from "../shared/sharing.js";

for (const button of findAll("#share")) {
  const { text, sheetText, url = "", confirmation = "" } = button.dataset;
  if (hasShareSheet()) button.textContent = t("Share");
  const message = { text: (hasShareSheet() && sheetText) || text, url };
  button.onclick = () => share(message, confirmation, button);
}
