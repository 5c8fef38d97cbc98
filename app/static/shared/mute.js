/** The header's sound switch. Importing this wires it up. */

import { isMuted, setMuted } from "./audio.js";
import { find } from "./dom.js";

const button = find("#mute");
const draw = () => button.setAttribute("aria-pressed", String(isMuted()));

button.addEventListener("click", (event) => {
  setMuted(!isMuted());
  draw();
  if (event.detail) button.blur(); // Or Space and Enter would no longer reach the game.
});
draw();
