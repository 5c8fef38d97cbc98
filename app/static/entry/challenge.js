/** Shares a "Beat this" link from its own page. An installed app has no address bar to copy. */

import { find } from "../shared/dom.js";
import { hasShareSheet, share } from "../shared/sharing.js";

const button = find("#share-challenge");
const { text, url = "" } = button.dataset;

if (hasShareSheet()) button.textContent = "Share";
button.onclick = () => share({ text: hasShareSheet() ? text : "", url }, "Link copied.", button);
