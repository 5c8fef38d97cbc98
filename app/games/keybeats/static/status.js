/** The line by the instrument that says what to do now. */

import { WAITING } from "#memory/rounds.js";
import { hasKeyboard } from "#shared/keyboard-presence.js";

/**
 * @param {import("#memory/rounds.js").Phase} phase @param {import("#memory/rounds.js").Reason} reason
 * @param {import("./predict.js").KeyBeatsView} view @param {string} mode
 */
export function statusLine(phase, reason, { level, lives, beats }, mode) {
  if (phase !== "ended" && reason === "mistake") {
    return `Missed. ${lives === 1 ? "Last life" : `${lives} lives left`}. Listen again.`;
  }
  return {
    idle: "",
    paused: hasKeyboard() ? "Paused. Enter or ▶ to go on." : "Paused. Tap ▶ to go on.",
    between: reason === "completed" ? "Right!" : reason === "stalled" ? WAITING : "",
    ready: readyLine(mode),
    showing: reason === "completed" ? `Right! Listen to level ${level}…` : "Listen…",
    listening: beats ? "Your turn. Keep the time, and hold each note." : "Your turn.",
    ended: "Game over.",
  }[phase];
}

/** @param {string} mode */
function readyLine(mode) {
  if (mode === "rhythm") {
    return hasKeyboard()
      ? "Enter or ▶, then repeat the tune in time."
      : "Tap ▶, then repeat the tune in time.";
  }
  if (mode === "single") {
    return hasKeyboard()
      ? "Enter or ▶, then repeat it with no mistake."
      : "Tap ▶, then repeat the tune with no mistake.";
  }
  return hasKeyboard() ? "Enter or ▶, then repeat the tune." : "Tap ▶, then repeat the tune.";
}
