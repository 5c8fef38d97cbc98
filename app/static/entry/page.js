/** The entry script of every page that has no board. */

import { passKeepToProvider, preventDoubleSubmits } from "../pages/forms.js";
import { setUpSite } from "../pages/site.js";

preventDoubleSubmits();
passKeepToProvider();
setUpSite();
