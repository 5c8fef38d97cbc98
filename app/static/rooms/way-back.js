/** Leads a member who looks at a past deal back to the room, by a link or as a round starts. */

import { createElement, find, findAll, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { siteUrl } from "../shared/page.js";
import { subscribe } from "../shared/stream.js";

/** @param {string} code */
export function keepWayBack(code) {
  const path = `/rooms/${encodeURIComponent(code)}`;
  const link = createElement("a", { href: siteUrl(`${path}/play`) }, t("Back to the room"));
  const others = findAll(".top nav > *");
  for (const other of others) other.hidden = true;
  find(".top nav").append(link);

  /** @param {import("./types.js").Membership} room */
  function onRoom({ starts_in_ms, status, round }) {
    if (starts_in_ms === null) setText(link, t("Back for round {round}", { round }));
    else if (status !== "ended") location.replace(link.href);
  }

  function onRefused() {
    link.remove();
    for (const other of others) other.hidden = false;
  }

  subscribe(`${path}/members/me/events`, onRoom, { onRefused });
}
