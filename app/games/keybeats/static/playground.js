/** The entry script of the how-to page, where the six keys sound freely. */

import { watchPads } from "#memory/input.js";
import { setUpPage } from "#pages/setup.js";
import { find } from "#shared/dom.js";
import { createInstrument } from "./instrument.js";
import { setUpMidi, setUpSettings } from "./settings.js";

setUpPage();
const instrument = createInstrument(find(".stage"));

/** @param {number} pad */
function press(pad) {
  instrument.press(pad);
  return true;
}

const codes = setUpSettings(instrument);
const input = watchPads(instrument.buttons, codes, press, (pad) => instrument.release(pad));
setUpMidi({ instrument, input });
