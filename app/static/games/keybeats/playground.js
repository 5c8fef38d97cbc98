/** The how-to page, where the six keys sound freely. */

import "../../shared/mute.js";
import { watchPads } from "../../memory/input.js";
import { find } from "../../shared/dom.js";
import { createInstrument } from "./instrument.js";
import { setUpSettings } from "./settings.js";

const instrument = createInstrument(find(".stage"));

/** @param {number} pad */
function press(pad) {
  instrument.down(pad);
  return true;
}

watchPads(instrument.pads, setUpSettings(instrument), press, (pad) => instrument.up(pad));
