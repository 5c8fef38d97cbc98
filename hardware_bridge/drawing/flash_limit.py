"""Lets no pixel flash more than three times a second, whatever a scene asks for.

A flash is a rise by a tenth of the full range, after a fall by as much. It is counted for a pixel's
red, green and blue, and for its brightness. A pixel that would have a fourth in any of these keeps
its colour until the oldest is a second old.

A loop over 8,192 pixels would take longer than a frame may. So each value of all the pixels is one
large number with a byte for each, and one operation works on them all. Levels have seven bits,
which leaves the eighth for comparisons.
"""

from collections import deque

from hardware_bridge.frames.picture import MAX_FLASHES_PER_SECOND

FLASH_STEP = 12
WINDOW_MS = 1_010
"""A little over a second, so that an uneven network cannot squeeze a fourth flash into one."""
HALVES = bytes(part // 2 for part in range(256))
SHARES = [bytes(part * weight // 32 for part in range(256)) for weight in (5, 8, 3)]
"""What red, green and blue add to the level of brightness."""


class FlashLimit:
    def __init__(self, pixel_count: int) -> None:
        self.is_holding = False
        """Whether the last picture differs from the one that was asked for."""
        self._shown = bytes(3 * pixel_count)
        self._counters = [FlashCounter(pixel_count) for _ in range(4)]

    def apply(self, pixels: bytes, now_ms: int) -> bytes:
        """Returns the picture that may be shown in place of `pixels`."""
        held, all_levels = 0, _levels_of(pixels)
        for counter, levels in zip(self._counters, all_levels, strict=True):
            held |= counter.over_limit(levels, now_ms)
        if held:
            pixels = self._keep(held, pixels)
            all_levels = _levels_of(pixels)
        for counter, levels in zip(self._counters, all_levels, strict=True):
            counter.follow(levels, now_ms)
        self.is_holding, self._shown = bool(held), pixels
        return pixels

    def _keep(self, held: int, pixels: bytes) -> bytes:
        mask = bytearray(len(pixels))
        mask[0::3] = mask[1::3] = mask[2::3] = held.to_bytes(len(pixels) // 3)
        kept = _choose(int.from_bytes(mask), int.from_bytes(self._shown), int.from_bytes(pixels))
        return kept.to_bytes(len(pixels))


class FlashCounter:
    """Follows one level of every pixel. A mask has 255 for the pixels that it names, and else 0."""

    def __init__(self, pixel_count: int) -> None:
        self._ones = int.from_bytes(b"\1" * pixel_count)
        self._rising = 0
        self._extremes = 0
        """The highest level since a pixel began to rise, or the lowest since it began to fall."""
        self._counts = 0
        self._flashes: deque[tuple[int, int]] = deque()

    def over_limit(self, levels: int, now_ms: int) -> int:
        """Returns the mask of the pixels for which these levels would be one flash too many."""
        while self._flashes and now_ms - self._flashes[0][0] > WINDOW_MS:
            self._counts -= self._flashes.popleft()[1]
        spent = self._at_least(self._counts, 0, MAX_FLASHES_PER_SECOND)
        return spent and spent & self._rises(levels)

    def follow(self, levels: int, now_ms: int) -> None:
        rises = self._rises(levels)
        falls = self._at_least(self._extremes, levels, FLASH_STEP) & self._rising
        self._rising ^= rises | falls
        turns_back = self._at_least(levels, self._extremes, 0) ^ self._rising
        self._extremes = _choose(turns_back, self._extremes, levels)
        if flashes := rises & self._ones:
            self._flashes.append((now_ms, flashes))
            self._counts += flashes

    def _rises(self, levels: int) -> int:
        return self._at_least(levels, self._extremes, FLASH_STEP) & ~self._rising

    def _at_least(self, values: int, others: int, more: int) -> int:
        """Returns the mask of the pixels whose value is at least the other plus `more`."""
        tops = self._ones << 7
        differences = (values | tops) - others
        remainders = (differences | tops) - more * self._ones
        return ((differences & remainders & tops) >> 7) * 255


def _levels_of(pixels: bytes) -> list[int]:
    """Returns the levels of red, green, blue and brightness."""
    parts = [pixels[at::3] for at in range(3)]
    shares = (part.translate(share) for part, share in zip(parts, SHARES, strict=True))
    brightness = sum(int.from_bytes(share) for share in shares)
    return [*(int.from_bytes(part.translate(HALVES)) for part in parts), brightness]


def _choose(mask: int, where_set: int, elsewhere: int) -> int:
    return where_set & mask | elsewhere & ~mask
