"""One output's loop: reads schedules from a queue, and shows each frame on time."""

import math
import sys
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from hardware_bridge.frames.picture import Colours
from hardware_bridge.frames.protocol import ALL_OFF, REPEAT_SECONDS, Rows
from hardware_bridge.frames.schedule import Control, Message, Schedule, clock
from hardware_bridge.outputs.timeline import Timeline

# Windows ends a queue's wait only every 15.6 ms. Its `sleep` is exact.
COARSE_WAIT_SECONDS = 0.016 if sys.platform == "win32" else 0.0
SWITCH_OFF_TIMEOUT_SECONDS = 0.5

MessageQueue = SimpleQueue[Message]


class Output(Protocol):
    """Where frames are shown: a serial port, a controller on the network or a terminal."""

    ready_at: float
    """When `show` may next be called."""
    gap_seconds: float
    """How long it rests after a frame."""
    repeat_seconds: float
    """How soon it wants the last frame again, if that stays."""

    def show(self, rows: Rows, colours: Colours) -> bool:
        """Sends a frame, and returns whether it went out. Never blocks or queues."""

    def close(self) -> None: ...


class Playback(ABC):
    def __init__(self) -> None:
        self.messages = MessageQueue()
        self._timeline = Timeline()

    def run(self) -> None:
        """Plays until told to stop, and leaves the wall dark however it ends."""
        try:
            wake_at = clock()
            while self._read_messages(wake_at):
                wake_at = self._show_due_frame(clock())
        finally:
            self._switch_off()

    def _read_messages(self, until: float) -> bool:
        """Applies the messages that arrive by `until`. Returns False when told to stop."""
        wait = min(until - clock(), REPEAT_SECONDS) - COARSE_WAIT_SECONDS
        if wait < 0 < until - clock():
            time.sleep(0.001)
        with suppress(Empty):
            message = self.messages.get(timeout=max(wait, 0))
            while message is not Control.STOP:
                if isinstance(message, Schedule):
                    self._timeline.replace(message)
                else:
                    self._timeline = Timeline()
                message = self.messages.get_nowait()
            return False
        return True

    @abstractmethod
    def _show_due_frame(self, now: float) -> float:
        """Shows the frame that is due, and returns when to check again."""

    @abstractmethod
    def _switch_off(self) -> None:
        """Darkens the output, and closes it."""


class WindowsPlayback(Playback):
    """Plays the picture of 8 × 3 windows."""

    def __init__(self, output: Output) -> None:
        super().__init__()
        self._output = output
        self._shown: tuple[Rows, Colours] | None = None
        self._repeat_at = -math.inf

    def _show_due_frame(self, now: float) -> float:
        if now < self._output.ready_at:
            return self._output.ready_at
        rows = self._timeline.rows_at(now)
        change_at = self._timeline.next_change(now)
        if rows is None:
            return change_at
        frame = rows, self._timeline.colours
        if frame == self._shown:
            if now < self._repeat_at:
                return min(change_at, self._repeat_at)
            if change_at - now < 2 * self._output.gap_seconds:
                return change_at  # A repeat now would make that frame late.
        self._shown = frame if self._output.show(*frame) else None
        self._repeat_at = now + self._output.repeat_seconds
        return self._output.ready_at

    def _switch_off(self) -> None:
        deadline = clock() + SWITCH_OFF_TIMEOUT_SECONDS
        while max(self._output.ready_at, clock()) < deadline:
            time.sleep(max(self._output.ready_at - clock(), 0))
            if self._output.show(ALL_OFF, self._timeline.colours):
                break
        self._output.close()
