/**
 * Whether the device has a keyboard. No browser tells, so a touch screen is taken to have none
 * until a key is pressed. The classes `needs-keyboard` and `without-keyboard` follow this.
 */

const CLASS = "has-keyboard";

export const hasKeyboard = () =>
  document.documentElement.classList.contains(CLASS) || !matchMedia("(pointer: coarse)").matches;

/** Notes the first key that a real keyboard sends. */
export function watchForKeyboard() {
  addEventListener(
    "keydown",
    ({ code, target }) => {
      // A keyboard on the screen types only into fields, and a phone's own buttons are no keys.
      const isTyping = target instanceof Element && target.matches(".input, textarea");
      if (isTyping || !code || /^(Audio)?Volume|^Media/.test(code)) return;
      document.documentElement.classList.add(CLASS);
    },
    { capture: true },
  );
}
