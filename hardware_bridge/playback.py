"""The bridge's main loop: reads schedules from a queue, and outputs each frame on time."""

import math
import sys
import time
from contextlib import suppress
from enum import Enum, auto
from queue import Empty, SimpleQueue
from typing import Protocol

from hardware_bridge.protocol import ALL_OFF, GAP_SECONDS, REPEAT_SECONDS, Rows
from hardware_bridge.timeline import Schedule, Timeline

# Windows ends a queue's wait, and ticks `time.monotonic`, only every 15.6 ms.
# Its `sleep` and `perf_counter` are exact.
COARSE_WAIT_SECONDS = 0.016 if sys.platform == "win32" else 0.0
clock = time.perf_counter
SWITCH_OFF_TIMEOUT_SECONDS = 0.5


class Control(Enum):
    """A message to the main loop that carries no frames."""

    SERVER_LOST = auto()
    STOP = auto()


# SimpleQueue is the only queue that a signal handler may safely write to.
MessageQueue = SimpleQueue[Schedule | Control]


class Output(Protocol):
    """Where frames are shown: a serial port or a terminal."""

    ready_at: float
    """When `show` may next be called."""

    def show(self, rows: Rows) -> bool:
        """Sends a frame, and returns whether it went out. Never blocks or queues."""

    def close(self) -> None: ...


class Playback:
    def __init__(self, messages: MessageQueue, output: Output) -> None:
        self._messages = messages
        self._output = output
        self._timeline = Timeline()
        self._shown: Rows | None = None
        self._repeat_at = -math.inf

    def run(self) -> None:
        """Plays until told to stop, and leaves the wall dark however it ends."""
        try:
            wake_at = clock()
            while self._read_messages(wake_at):
                wake_at = self._show_due_frame(clock())
        finally:
            self._switch_off()
            self._output.close()

    def _read_messages(self, until: float) -> bool:
        """Applies the messages that arrive by `until`. Returns False when told to stop."""
        wait = min(until - clock(), REPEAT_SECONDS) - COARSE_WAIT_SECONDS
        if wait < 0 < until - clock():
            time.sleep(0.001)
        with suppress(Empty):
            message = self._messages.get(timeout=max(wait, 0))
            while message is not Control.STOP:
                if isinstance(message, Schedule):
                    self._timeline.replace(message)
                else:
                    self._timeline = Timeline()
                message = self._messages.get_nowait()
            return False
        return True

    def _show_due_frame(self, now: float) -> float:
        """Shows the frame that is due, and returns when to check again."""
        if now < self._output.ready_at:
            return self._output.ready_at
        rows = self._timeline.rows_at(now)
        change_at = self._timeline.next_change(now)
        if rows is None:
            return change_at
        if rows == self._shown:
            if now < self._repeat_at:
                return min(change_at, self._repeat_at)
            if change_at - now < 2 * GAP_SECONDS:
                return change_at  # A repeat now would make that frame late.
        self._shown = rows if self._output.show(rows) else None
        self._repeat_at = now + REPEAT_SECONDS
        return self._output.ready_at

    def _switch_off(self) -> None:
        deadline = clock() + SWITCH_OFF_TIMEOUT_SECONDS
        while max(self._output.ready_at, clock()) < deadline:
            time.sleep(max(self._output.ready_at - clock(), 0))
            if self._output.show(ALL_OFF):
                return
