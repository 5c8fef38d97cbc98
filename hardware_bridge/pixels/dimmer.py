"""Gives each window a level: it lights at once, cools like a filament, and never strobes."""

import math
from collections import deque

from hardware_bridge.frames.picture import (
    MAX_FLASHES_PER_SECOND,
    WINDOWS,
    Colour,
    Colours,
    lit_windows,
)
from hardware_bridge.frames.protocol import Rows

Light = tuple[Colour, float]
"""A window's colour, and its level from 0 to 1."""

DARK: Light = ((0, 0, 0), 0.0)


class Lamp:
    def __init__(self, fade_seconds: float) -> None:
        self._fade_seconds = fade_seconds
        self._colour: Colour = (0, 0, 0)
        self._is_lit = False
        self._off_at = -math.inf
        self._flashes = deque([-math.inf] * MAX_FLASHES_PER_SECOND, MAX_FLASHES_PER_SECOND)

    def update(self, is_wanted: bool, colour: Colour, now: float) -> Light:
        # The site keeps the limit too, but an uneven network can squeeze its frames together.
        if is_wanted and not self._is_lit and now - self._flashes[0] > 1:
            self._is_lit = True
            self._flashes.append(now)
        elif self._is_lit and not is_wanted:
            self._is_lit, self._off_at = False, now
        if self._is_lit:
            self._colour = colour
            return colour, 1.0
        left = self._off_at + self._fade_seconds - now
        return (self._colour, (left / self._fade_seconds) ** 3) if left > 0 else DARK


class Dimmer:
    def __init__(self, fade_seconds: float) -> None:
        self.is_steady = True
        """Whether the last lights stay as they are until the frame changes."""
        self._lamps = [Lamp(fade_seconds) for _ in range(WINDOWS)]

    def lights(self, rows: Rows, colours: Colours, now: float) -> list[Light]:
        """Returns each window's light at `now`, with this frame in force."""
        wanted = lit_windows(rows)
        lights = [lamp.update(wanted[at], colours[at], now) for at, lamp in enumerate(self._lamps)]
        self.is_steady = all(
            light[1] == 1 if is_wanted else light is DARK
            for light, is_wanted in zip(lights, wanted, strict=True)
        )
        return lights
