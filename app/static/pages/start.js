/** The entry script of every page that has no board. */

import { setUpSite } from "../shared/site.js";
import { preventDoubleSubmits } from "./forms.js";

preventDoubleSubmits();
setUpSite();
