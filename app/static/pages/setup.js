/** Sets up what every page with a board has: sound, the Mute button and the connection notice. */

import { onStallChange } from "../shared/api.js";
import { initAudio, isMuted, setMuted } from "../shared/audio.js";
import { find, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { watchForKeyboard } from "../shared/keyboard-presence.js";
import { hasWorker, isOfflinePage } from "../shared/offline.js";
import { setUpSite } from "./site.js";

/**
 * A page's entry script calls this first. It settles once all kept moves have been tried.
 *
 * @param {import("../frame/game.js").Game<any>} [game]
 */
export function setUpPage(game) {
  initAudio();
  watchForKeyboard();
  onStallChange((isStalled) => setText(find("#connection"), isStalled ? describeStall() : ""));
  const button = find("#mute");
  button.setAttribute("aria-pressed", String(isMuted()));
  button.onclick = (event) => {
    setMuted(!isMuted());
    button.setAttribute("aria-pressed", String(isMuted()));
    if (event.detail) button.blur(); // Or Space and Enter would no longer reach the game.
  };
  return setUpSite(game);
}

function describeStall() {
  return hasWorker() && (isOfflinePage() || !navigator.onLine) ? t("Offline") : t("Reconnecting…");
}
