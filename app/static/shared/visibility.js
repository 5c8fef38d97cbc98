/** Whether the player can see this page. One in the back-forward cache counts as hidden too. */

export const isPresent = () => !document.hidden;

/** Calls `listener` whenever the page is hidden or shown. @param {() => void} listener */
export const onPresenceChange = (listener) =>
  document.addEventListener("visibilitychange", listener);

/** Waits until the page can be seen. */
export async function untilPresent() {
  while (!isPresent()) {
    await new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true });
    });
  }
}
