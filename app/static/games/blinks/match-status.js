/** What the page says about a match. */

import { showStats } from "../../frame/stats.js";
import { find, findAll } from "../../shared/dom.js";
import { announce, setStatus } from "../../shared/messages.js";
import { nameOf, showPlayers, stats } from "./board.js";

/** @import {Match} from "./match.js" */

const HURRY_MS = 3000;
let announced = "";

/** @param {Match} match */
function lineFor({ play, now }) {
  const { view } = play;
  if (view.phase === "waiting") return "Waiting for a second player.";
  if (view.phase === "over") {
    if (view.ending !== "lives")
      return view.ending === "idle" ? "Nobody came, so the match is over." : "The match was ended.";
    if (!view.winner) return "A draw!";
    const name = nameOf(play, view.winner);
    return name === "You" ? "You win!" : `${name} wins!`;
  }
  if (now() < view.shows_at_ms) return "Get ready…";
  if (now() < view.opens_at_ms) return "Watch. Step after the blink.";
  const limits = play.seats.flatMap((seat) => view.limits_at_ms[seat - 1] ?? []);
  if (!limits.length) return "Waiting for the other player.";
  return Math.min(...limits) - now() < HURRY_MS ? "Hurry!" : "Go!";
}

/** Call it often: what there is to say changes with time alone. @param {Match} match */
export function comment(match) {
  const { play } = match;
  const line = lineFor(match);
  setStatus(line);
  showStats(stats(play));
  showPlayers(find(".stage"), play, match.now());
  for (const pad of findAll(".arrows")) {
    pad.hidden = !play.seats.includes(Number(pad.dataset.seat));
    pad.classList.toggle("open", line === "Go!" || line === "Hurry!");
  }
  const showing = `${play.id} ${play.view.attempt}`;
  if (line.startsWith("Watch") && announced !== showing) {
    announced = showing;
    announce(`Lives ${play.view.lives.join(" to ")}. ${play.view.sequence.join(", ")}.`);
  }
  return line;
}
