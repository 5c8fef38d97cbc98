/** Shows the match that is on a wall, on its screen and on its phones. */

import { find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { showPlayers } from "./board.js";

/** @import {Evening} from "#walls/wall-stream.js" */
/** @typedef {import("#walls/wall-stream.js").WallPlay<import("./lamps.js").WallView>} WallPlay */

const MATS = [t("Left mat"), t("Right mat")];

/** Returns the wall's play if it is a match of this game. @param {Evening | null} evening */
export const matchOf = (evening) => (evening?.play?.game === "blinks" ? evening.play : null);

/** Returns what each seat's player is called. @param {WallPlay} match */
export function namesIn({ names, view }) {
  return view.occupants.map((occupant, index) => {
    if (occupant === "person") return names[index] ?? MATS[index];
    return occupant === "house" ? t("The house") : t("Player {number}", { number: index + 1 });
  });
}

/** Shows the wall's match on the name plates. @param {WallPlay} match @param {number} nowMs */
export function showWallMatch(match, nowMs) {
  const { view, started_ms } = match;
  showPlayers(find(".stage"), view, namesIn(match), nowMs - started_ms);
}
