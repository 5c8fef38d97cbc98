/** Lets no pixel flash more than three times a second, whatever a scene asks for. */

const MAX_FLASHES_PER_SECOND = 3;
const FLASH_STEP = 12;
const WINDOW_MS = 1010;

export class FlashLimit {
  /** Whether the last picture differs from the one that was asked for. */
  isHolding = false;
  #shown;
  #counters;

  /** @param {number} pixelCount */
  constructor(pixelCount) {
    this.#shown = new Uint8Array(3 * pixelCount);
    this.#counters = Array.from({ length: pixelCount }, () =>
      levelsOf([0, 0, 0]).map(() => new FlashCounter()),
    );
  }

  /**
   * Returns the picture that may be shown in place of `pixels`.
   *
   * @param {Uint8Array} pixels @param {number} nowMs
   */
  apply(pixels, nowMs) {
    this.isHolding = false;
    for (const [index, counters] of this.#counters.entries()) {
      const colour = [pixels[3 * index], pixels[3 * index + 1], pixels[3 * index + 2]];
      if (colour.every((part, at) => part === this.#shown[3 * index + at])) continue;
      const levels = levelsOf(colour);
      if (counters.some((counter, at) => counter.isOverLimit(levels[at], nowMs))) {
        this.isHolding = true;
        continue;
      }
      for (const [at, counter] of counters.entries()) counter.follow(levels[at], nowMs);
      this.#shown.set(colour, 3 * index);
    }
    return this.#shown;
  }
}

/** Follows one level of one pixel. */
class FlashCounter {
  #isRising = false;
  /** The highest level since it began to rise, or the lowest since it began to fall. */
  #extreme = 0;
  #flashesMs = Array(MAX_FLASHES_PER_SECOND).fill(-Infinity);

  /** @param {number} level @param {number} nowMs */
  isOverLimit(level, nowMs) {
    return this.#rises(level) && nowMs - this.#flashesMs[0] <= WINDOW_MS;
  }

  /** @param {number} level @param {number} nowMs */
  follow(level, nowMs) {
    if (this.#rises(level)) {
      [this.#isRising, this.#flashesMs] = [true, [...this.#flashesMs.slice(1), nowMs]];
    } else if (level <= this.#extreme - FLASH_STEP) {
      this.#isRising = false;
    }
    this.#extreme = (this.#isRising ? Math.max : Math.min)(this.#extreme, level);
  }

  /** @param {number} level */
  #rises(level) {
    return !this.#isRising && level >= this.#extreme + FLASH_STEP;
  }
}

/** Returns the levels of red, green, blue and brightness. @param {number[]} colour */
function levelsOf([red, green, blue]) {
  const brightness = ((5 * red) >> 5) + ((8 * green) >> 5) + ((3 * blue) >> 5);
  return [red >> 1, green >> 1, blue >> 1, brightness];
}
