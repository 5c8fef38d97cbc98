/** The entry script of a page to print, such as a wall's poster. */

import { find } from "../shared/dom.js";

find("#print").onclick = () => print();
