/** The entry script of every page that has no board. */

import { preventDoubleSubmits } from "../pages/forms.js";
import { setUpSite } from "../pages/site.js";

preventDoubleSubmits();
setUpSite();
