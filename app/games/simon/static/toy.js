/** Draws and sounds the Simon toy: its pads, counter and lamps. */

import { createPads } from "#memory/pads.js";
import { fanfare, tone } from "#shared/audio.js";
import { find } from "#shared/dom.js";
import { t, tc } from "#shared/i18n.js";
import { isAdding, partyOf } from "./predict.js";

/** @import {Sound} from "#shared/audio.js" */
/** @import {Play} from "#shared/types.js" */
/** @import {SimonView} from "./predict.js" */

const PITCHES_HZ = [415, 310, 252, 209];
export const KEYS = ["KeyQ", "KeyW", "KeyA", "KeyS"];
export const BUZZ_MS = 900;

/**
 * Returns a pad's tone. Its square wave makes low pads audible on a phone.
 *
 * @param {number} pad @returns {Sound}
 */
export function soundOf(pad) {
  return (...args) => {
    tone(PITCHES_HZ[pad], "triangle", 0.3)(...args);
    tone(PITCHES_HZ[pad], "square", 0.045)(...args);
  };
}

export const NO_STATS = { [t("Score")]: 0, [t("Mistakes")]: 0 };

/** @param {Play<SimonView>} play @returns {Record<string, string | number>} */
export function stats(play) {
  const { score, status, view } = play;
  const party = partyOf(play);
  if (party)
    return {
      [party.winner ? t("Winner") : tc("whose turn it is", "Turn")]: t("Player {number}", {
        number: party.player,
      }),
      [t("Score")]: score,
    };
  // The leaderboard does not count the mistake that ends a game.
  return { [t("Score")]: score, [t("Mistakes")]: view.mistakes - Number(status === "lost") };
}

/** Returns what the counter shows. A plus asks for a new step. @param {Play<SimonView>} play */
export const countOf = (play) => `${play.view.sequence.length || ""}${isAdding(play) ? "+" : ""}`;

/** @param {HTMLElement} root */
export function createToy(root) {
  const toy = find(".toy", root);
  const pads = createPads(toy, soundOf);
  return {
    ...pads,
    signalMistake: () => pads.signal("wrong", tone(84, "sawtooth", 0.22), BUZZ_MS),
    signalWin: () => pads.signal("won", fanfare, 1400),
    /**
     * Shows the round machine's phase. For the styles, "ready" is switched on with no game, and
     * "offered" is a round that waits for Play.
     *
     * @param {import("#memory/rounds.js").Phase} phase @param {boolean} isOn
     */
    showPhase(phase, isOn) {
      if (phase === "idle") pads.showPhase(isOn ? "ready" : "off");
      else pads.showPhase(phase === "ready" ? "offered" : phase);
      find("#power", root).setAttribute("aria-pressed", String(isOn));
    },
    /**
     * Shows the counter and the mode's lamp. A null count is switched off.
     *
     * @param {number | string | null} count @param {string} [mode]
     */
    display(count, mode = "") {
      toy.classList.toggle("on", count !== null);
      toy.dataset.playing = mode;
      find(".counter", root).textContent = count === null ? "" : String(count);
    },
  };
}
