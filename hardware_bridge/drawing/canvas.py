"""A picture that is painted in runs of pixels."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from hardware_bridge.frames.picture import Colour

Runs = tuple[tuple[int, int, int], ...]
"""A shape, as each run's row, first column, and the column after its last."""


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.pixels = bytearray(3 * width * height)
        """Red, green and blue, row by row."""
        self.clip = Box(0, 0, width, height)
        """Nothing is painted outside this."""
        self._width = width

    def paint(self, runs: Runs, left: int, top: int, colour: Colour) -> None:
        pixel, pixels, width = bytes(colour), self.pixels, self._width
        min_x, min_y = self.clip.left - left, self.clip.top - top
        max_x, max_y = min_x + self.clip.width, min_y + self.clip.height
        for y, start, stop in runs:
            if start < min_x or stop > max_x:
                start, stop = max(start, min_x), min(stop, max_x)
            if start < stop and min_y <= y < max_y:
                first = 3 * ((top + y) * width + left + start)
                pixels[first : first + 3 * (stop - start)] = pixel * (stop - start)


def runs_where(is_inside: Callable[[int, int], bool], width: int, height: int) -> Runs:
    """Returns the runs of the pixels for whose column and row `is_inside` holds."""
    return tuple(
        (y, start, stop)
        for y in range(height)
        for start, stop in _true_stretches([is_inside(x, y) for x in range(width)])
    )


def _true_stretches(row: list[bool]) -> Iterable[tuple[int, int]]:
    start = 0
    for is_inside, stretch in groupby(row):
        stop = start + len(list(stretch))
        if is_inside:
            yield start, stop
        start = stop
