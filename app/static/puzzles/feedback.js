/** What the puzzles do, beyond drawing, when a move is made or cannot be. */

import { endFirstMove } from "../frame/first-move.js";
import { playSound } from "../shared/audio.js";
import { vibrate } from "../shared/haptics.js";
import { thud } from "./sounds.js";

/** @param {{status: string}} play After the move. */
export function signalMove({ status }) {
  endFirstMove();
  vibrate(status === "won" ? "win" : status === "lost" ? "mistake" : "tap");
}

export function signalRefusal() {
  playSound(thud, 0.08);
  vibrate("bump");
}
