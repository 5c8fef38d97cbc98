/** After the bell, offers a member the deal that beat them: its solution, and another try. */

import { get, send } from "../shared/api.js";
import { find, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toastError } from "../shared/messages.js";
import { pageData, siteUrl } from "../shared/page.js";

/** The round whose offer is shown or on its way, or 0. */
let offeredRound = 0;
let isOpening = false;

/** @param {import("./types.js").Membership} room */
export async function showReview({ code, round, is_final, warm_up, me }) {
  const wanted = is_final && !warm_up && me?.attempts ? round : 0;
  if (wanted === offeredRound) return;
  offeredRound = wanted;
  const offer = find("#review");
  offer.hidden = true;
  if (!wanted) return;
  // It fails if the host has moved on meanwhile, and the result does without the offer then.
  const review = await get(`/rooms/${code}/members/me/review`).catch(() => null);
  if (!review?.deal || review.round !== offeredRound) return;
  const path = `/rooms/${code}/rounds/${round}/deals/${review.deal}`;
  const text =
    "puzzles" in offer.dataset
      ? t("Have another look at puzzle {deal}.", { deal: review.deal })
      : t("Have another look at deal {deal}.", { deal: review.deal });
  setText(find("p", offer), text);
  find("a", offer).setAttribute("href", siteUrl(path));
  find("button", offer).onclick = () => practiseDeal(path, code);
  offer.hidden = false;
}

/** Opens a past deal as practice. @param {string} path The deal's. @param {string} code */
export async function practiseDeal(path, code) {
  if (isOpening) return;
  isOpening = true;
  try {
    const { game, id } = await send("POST", `${path}/practice`);
    const { pageMode } = pageData();
    const query = { ...(pageMode && { mode: pageMode }), play: id, from: code };
    location.assign(siteUrl(`/play/${game}`, query));
  } catch (error) {
    toastError(error);
  }
  isOpening = false;
}
