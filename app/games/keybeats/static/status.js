/** The line by the instrument that says what to do now. */

import { WAITING } from "#memory/rounds.js";
import { t, tn } from "#shared/i18n.js";
import { hasKeyboard } from "#shared/keyboard-presence.js";

/**
 * @param {import("#memory/rounds.js").Phase} phase @param {import("#memory/rounds.js").Reason} reason
 * @param {import("./predict.js").KeyBeatsView} view @param {string} mode
 */
export function statusLine(phase, reason, { level, lives, beats }, mode) {
  if (phase !== "ended" && reason === "mistake") {
    return lives === 1
      ? t("Missed. Last life. Listen again.")
      : tn(
          "Missed. {count} life left. Listen again.",
          "Missed. {count} lives left. Listen again.",
          lives,
        );
  }
  return {
    idle: "",
    paused: hasKeyboard() ? t("Paused. Enter or ▶ to go on.") : t("Paused. Tap ▶ to go on."),
    between: reason === "completed" ? t("Right!") : reason === "stalled" ? WAITING : "",
    ready: readyLine(mode),
    showing:
      reason === "completed"
        ? t("Right! Listen to level {number}…", { number: level })
        : t("Listen…"),
    listening: beats ? t("Your turn. Keep the time, and hold each note.") : t("Your turn."),
    ended: t("Game over."),
  }[phase];
}

/** @param {string} mode */
function readyLine(mode) {
  if (mode === "rhythm") {
    return hasKeyboard()
      ? t("Enter or ▶, then repeat the tune in time.")
      : t("Tap ▶, then repeat the tune in time.");
  }
  if (mode === "single") {
    return hasKeyboard()
      ? t("Enter or ▶, then repeat it with no mistake.")
      : t("Tap ▶, then repeat the tune with no mistake.");
  }
  return hasKeyboard() ? t("Enter or ▶, then repeat the tune.") : t("Tap ▶, then repeat the tune.");
}
