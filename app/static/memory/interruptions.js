/** Pauses a memory game while its player cannot see the board. */

export const isBoardCovered = () => document.hidden || Boolean(document.querySelector(":modal"));

/** @param {import("./rounds.js").RoundMachine<any>} rounds */
export function pauseOnInterruptions(rounds) {
  function update() {
    if (document.hidden) rounds.pause();
    else if (isBoardCovered()) rounds.pauseForDialog();
    else rounds.resume();
  }
  document.addEventListener("visibilitychange", update);
  new MutationObserver(update).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  // A page runs on until the next has arrived, which is when `pagehide` fires.
  addEventListener("beforeunload", () => rounds.pause());
}
