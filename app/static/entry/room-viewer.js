/** What the replay page gains for a member of a room: practice, and the way back. */

import { practiseDeal } from "../rooms/review.js";
import { keepWayBack } from "../rooms/way-back.js";
import { pageData } from "../shared/page.js";

const { deal, memberOf } = pageData();
if (memberOf) keepWayBack(memberOf);
document.querySelector("#practise")?.addEventListener("click", () => practiseDeal(deal, memberOf));
