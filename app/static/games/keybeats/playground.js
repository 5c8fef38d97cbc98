/** The how-to page, where the six keys sound freely. */

import "../../shared/mute.js";
import { watchPads } from "../../memory/pads.js";
import { find } from "../../shared/dom.js";
import { createDeck } from "./deck.js";
import { wireSettings } from "./settings.js";

const deck = createDeck(find(".stage"));

/** @param {number} pad */
function press(pad) {
  deck.down(pad);
  return true;
}

watchPads(deck.pads, wireSettings(deck), press, (pad) => deck.up(pad));
