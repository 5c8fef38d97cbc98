"""Lets no pixel flash more than three times a second, whatever a scene asks for.

A flash is a rise in a pixel's level by a tenth of the full range, after a fall by as much. A pixel
that has had its three keeps its colour until the oldest is a second old.

A loop over 8,192 pixels would take longer than a frame may. So each value of all the pixels is one
large number with a byte for each, and one operation works on them all. Levels have seven bits,
which leaves the eighth for comparisons.
"""

from collections import deque

from hardware_bridge.frames.picture import MAX_FLASHES_PER_SECOND

FLASH_STEP = 12
WINDOW_MS = 1_010
"""A little over a second, so that an uneven network cannot squeeze a fourth flash into one."""
LEVELS = [bytes(part * weight // 32 for part in range(256)) for weight in (5, 8, 3)]
"""What red, green and blue add to a level. Red counts for more than it is bright."""


class FlashLimit:
    def __init__(self, pixel_count: int) -> None:
        self.is_holding = False
        """Whether the last picture differs from the one that was asked for."""
        self._count = pixel_count
        self._ones = int.from_bytes(b"\1" * pixel_count)
        self._shown = bytes(3 * pixel_count)
        self._rising = 0
        self._extremes = 0
        """The highest level since a pixel began to rise, or the lowest since it began to fall."""
        self._flash_counts = 0
        self._flashes: deque[tuple[int, int]] = deque()

    def apply(self, pixels: bytes, now_ms: int) -> bytes:
        """Returns the picture that may be shown in place of `pixels`."""
        while self._flashes and now_ms - self._flashes[0][0] > WINDOW_MS:
            self._flash_counts -= self._flashes.popleft()[1]
        levels = sum(int.from_bytes(pixels[part::3].translate(LEVELS[part])) for part in range(3))
        step = FLASH_STEP * self._ones
        rises = self._at_least(levels, self._extremes, step) & ~self._rising
        falls = self._at_least(self._extremes, levels, step) & self._rising
        held = rises & self._at_least(self._flash_counts, MAX_FLASHES_PER_SECOND * self._ones)
        rises &= ~held
        self._rising ^= rises | falls
        goes_further = ~(self._at_least(levels, self._extremes) ^ self._rising)
        self._extremes = _choose(goes_further, levels, self._extremes)
        if flashes := rises & self._ones:
            self._flashes.append((now_ms, flashes))
            self._flash_counts += flashes
        self.is_holding = bool(held)
        self._shown = self._keep(held, pixels) if held else pixels
        return self._shown

    def _at_least(self, values: int, others: int, more: int = 0) -> int:
        """Returns 255 for each pixel whose value is at least the other plus `more`, and else 0."""
        tops = self._ones << 7
        differences = (values | tops) - others
        return ((differences & (differences | tops) - more & tops) >> 7) * 255

    def _keep(self, held: int, pixels: bytes) -> bytes:
        mask = bytearray(len(pixels))
        mask[0::3] = mask[1::3] = mask[2::3] = held.to_bytes(self._count)
        kept = _choose(int.from_bytes(mask), int.from_bytes(self._shown), int.from_bytes(pixels))
        return kept.to_bytes(len(pixels))


def _choose(mask: int, where_set: int, elsewhere: int) -> int:
    return where_set & mask | elsewhere & ~mask
