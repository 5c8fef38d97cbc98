"""Turns timed lights into frames for a wall of 3 × 8 lamps.

A picture is a 24-bit number: top row first, leftmost window in the highest bit.
"""

from collections.abc import Iterable
from typing import NamedTuple

from app.rules.contract import WARM_WHITE, Frame

MIN_LIT_MS = 340
"""No lamp is lit for less, so none can flash more than three times a second."""


class Pulse(NamedTuple):
    """A picture that is lit for a while."""

    start_ms: int
    end_ms: int
    picture: int


def colours_of(pictures: Iterable[int], colours: Iterable[str]) -> tuple[str, ...]:
    """Gives each picture's windows its colour. A later picture paints over an earlier one."""
    windows = list(WARM_WHITE)
    for picture, colour in zip(pictures, colours, strict=True):
        for index in range(len(windows)):
            if picture & 0x80_00_00 >> index:
                windows[index] = colour
    return tuple(windows)


def frames_of(all_pulses: Iterable[Pulse], start: int, steady: int = 0) -> list[Frame]:
    """Merges pulses into frames from `start` on. The `steady` picture is lit throughout."""
    pulses = sorted((pulse for pulse in all_pulses if pulse.end_ms > start), reverse=True)
    edges = {max(edge, start) for pulse in pulses for edge in (pulse.start_ms, pulse.end_ms)}
    lit: list[Pulse] = []
    result: list[Frame] = []
    for at_ms in sorted({start, *edges}):
        while pulses and pulses[-1].start_ms <= at_ms:
            lit.append(pulses.pop())
        lit = [pulse for pulse in lit if pulse.end_ms > at_ms]
        picture = steady
        for pulse in lit:
            picture |= pulse.picture
        rows = list(picture.to_bytes(3))
        if not result or result[-1]["rows"] != rows:
            result.append({"at_ms": at_ms, "rows": rows})
    return result
