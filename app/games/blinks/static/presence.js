/** Who is at a match. */

import { request, retry } from "#shared/api.js";
import { isPresent } from "#shared/visibility.js";

/** @typedef {import("#shared/types.js").Play<import("./lamps.js").BlinksView>} Duel */

/** Tells whether a person sits in a seat that is not this browser's. @param {Duel} play */
export const isOpponentIn = ({ view, seats }) =>
  view.occupants.some((occupant, index) => occupant === "person" && !seats.includes(index + 1));

/** Keeps a waiting match from starting while its page is hidden. @param {Duel} play */
export function reportPresence({ id, view, seats, on_wall, room }) {
  if (room) return;
  const isSeated = view.occupants[seats[0] - 1] === "person";
  if (view.phase !== "waiting" || on_wall || !seats.length || (isSeated && isPresent())) return;
  const report = () =>
    request("PUT", `/plays/${id}/presence`, { away: !isPresent() }, { keepalive: true });
  retry(report).catch(() => {});
}
