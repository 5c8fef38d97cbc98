/** Lets no pixel flash more than three times a second, whatever a scene asks for. */

const MAX_FLASHES_PER_SECOND = 3;
const FLASH_STEP = 12;
const WINDOW_MS = 1010;

export class FlashLimit {
  /** Whether the last picture differs from the one that was asked for. */
  isHolding = false;
  #shown;
  /** `extreme` is the highest level since a pixel began to rise, or the lowest since it fell. */
  #states;

  /** @param {number} pixelCount */
  constructor(pixelCount) {
    this.#shown = new Uint8Array(3 * pixelCount);
    this.#states = Array.from({ length: pixelCount }, () => ({
      isRising: false,
      extreme: 0,
      flashesMs: Array(MAX_FLASHES_PER_SECOND).fill(-Infinity),
    }));
  }

  /**
   * Returns the picture that may be shown in place of `pixels`.
   *
   * @param {Uint8Array} pixels @param {number} nowMs
   */
  apply(pixels, nowMs) {
    this.isHolding = false;
    for (const [index, state] of this.#states.entries()) {
      const at = 3 * index;
      const level = ((5 * pixels[at]) >> 5) + (pixels[at + 1] >> 2) + ((3 * pixels[at + 2]) >> 5);
      if (state.isRising) state.isRising = level > state.extreme - FLASH_STEP;
      else if (level >= state.extreme + FLASH_STEP) {
        if (nowMs - state.flashesMs[0] <= WINDOW_MS) {
          this.isHolding = true;
          continue;
        }
        [state.isRising, state.flashesMs] = [true, [...state.flashesMs.slice(1), nowMs]];
      }
      state.extreme = (state.isRising ? Math.max : Math.min)(state.extreme, level);
      for (let part = at; part < at + 3; part++) this.#shown[part] = pixels[part];
    }
    return this.#shown;
  }
}
