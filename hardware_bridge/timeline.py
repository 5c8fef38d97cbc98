"""Turns the server's times into this machine's, and says which frame is due."""

import math
from collections import deque
from dataclasses import dataclass

from hardware_bridge.wire import DARK, Rows

DRIFT = 200e-6  # Two ordinary crystals part by less than this.
LATE_SECONDS = 0.1
BUNCH_SECONDS = 0.05
CLOCK_STEP_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Schedule:
    """One event of the stream. Times are seconds, and all but `received` are the server's."""

    received: float
    now: float
    frames: list[tuple[float, Rows]]


class Timeline:
    def __init__(self) -> None:
        self._current = DARK
        self._coming: deque[tuple[float, Rows]] = deque()
        self._offset = math.inf
        self._offset_taken = 0.0
        self._late_since = math.inf
        self._held_until = -math.inf

    def replace(self, schedule: Schedule) -> None:
        lateness = self._set_clock(schedule)
        self._advance(schedule.now + self._offset)
        self._coming = deque((at + self._offset, rows) for at, rows in schedule.frames)
        if lateness > LATE_SECONDS:
            # A stalled network delivers its events in a bunch, and only the last is worth showing.
            self._held_until = schedule.received + BUNCH_SECONDS

    def rows_at(self, now: float) -> Rows | None:
        """The newest frame that is due, passing over any that were missed. None while unsure."""
        if now < self._held_until:
            return None
        self._advance(now)
        return self._current

    def next_change(self, now: float) -> float:
        if now < self._held_until:
            return self._held_until
        return self._coming[0][0] if self._coming else math.inf

    def _advance(self, now: float) -> None:
        while self._coming and self._coming[0][0] <= now:
            self._current = self._coming.popleft()[1]

    def _set_clock(self, schedule: Schedule) -> float:
        """Returns how late the event is. Delay only adds, so the quickest event is the truest."""
        sample = schedule.received - schedule.now
        expected = self._offset + DRIFT * (schedule.received - self._offset_taken)
        self._offset, self._offset_taken = min(sample, expected), schedule.received
        if sample - self._offset <= LATE_SECONDS:
            self._late_since = math.inf
        elif schedule.received - self._late_since < CLOCK_STEP_SECONDS:
            self._late_since = min(self._late_since, schedule.received)
        else:
            # Lateness that lasts is no stall: the server's clock was set back.
            self._offset, self._late_since = sample, math.inf
        return sample - self._offset
