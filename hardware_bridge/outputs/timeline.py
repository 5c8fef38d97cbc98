"""Converts the server's times to local ones, and finds the frame that is due."""

import math
from collections import deque
from collections.abc import Sequence

from hardware_bridge.frames.picture import ALL_AMBER
from hardware_bridge.frames.protocol import ALL_OFF, Rows
from hardware_bridge.frames.scene import Scene
from hardware_bridge.frames.schedule import Schedule

MAX_CLOCK_DRIFT = 200e-6  # Two ordinary clocks drift apart by less than this.
LATE_SECONDS = 0.1
BURST_SECONDS = 0.05
CLOCK_STEP_SECONDS = 2.0


class Timeline:
    def __init__(self) -> None:
        self.colours = ALL_AMBER
        self.scenes: Sequence[Scene] = ()
        self._current = ALL_OFF
        self._upcoming: deque[tuple[float, Rows]] = deque()
        self._offset = math.inf
        self._offset_measured_at = 0.0
        self._late_since = math.inf
        self.held_until = -math.inf

    def replace(self, schedule: Schedule) -> None:
        """Replaces the upcoming frames with the schedule's."""
        lateness = self._update_offset(schedule)
        self._advance(schedule.now + self._offset)
        self._upcoming = deque((at + self._offset, rows) for at, rows in schedule.frames)
        self.colours, self.scenes = schedule.colours, schedule.scenes
        if lateness > LATE_SECONDS:
            # A stalled network delivers its events in a burst, and only the last should show.
            self.held_until = schedule.received + BURST_SECONDS

    def rows_at(self, now: float) -> Rows | None:
        """Returns the newest frame that is due, or None while a burst of events may go on."""
        if now < self.held_until:
            return None
        self._advance(now)
        return self._current

    def next_change(self, now: float) -> float:
        """Returns when `rows_at` may next change."""
        if now < self.held_until:
            return self.held_until
        return self._upcoming[0][0] if self._upcoming else math.inf

    def server_ms(self, now: float) -> int:
        """Returns the server's time, once a schedule has come."""
        return round((now - self._offset) * 1000)

    def _advance(self, now: float) -> None:
        while self._upcoming and self._upcoming[0][0] <= now:
            self._current = self._upcoming.popleft()[1]

    def _update_offset(self, schedule: Schedule) -> float:
        """Updates the estimate of the clocks' offset, and returns how late the event is.

        Network delay only adds to a sample, so the smallest one is the most accurate.
        """
        sample = schedule.received - schedule.now
        expected = self._offset + MAX_CLOCK_DRIFT * (schedule.received - self._offset_measured_at)
        self._offset, self._offset_measured_at = min(sample, expected), schedule.received
        if sample - self._offset <= LATE_SECONDS:
            self._late_since = math.inf
        elif schedule.received - self._late_since < CLOCK_STEP_SECONDS:
            self._late_since = min(self._late_since, schedule.received)
        else:
            # Events that stay late mean that the server's clock was set back.
            self._offset, self._late_since = sample, math.inf
        return sample - self._offset
