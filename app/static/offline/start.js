/** The entry script of the page that stands in for any other while there is no network. */

import { find } from "../shared/dom.js";

find("#try-again").onclick = () => location.reload();
addEventListener("online", () => location.reload());
