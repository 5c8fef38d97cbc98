/** The entry script of a wall's poster. */

import { find } from "../shared/dom.js";

find("#print").onclick = () => print();
