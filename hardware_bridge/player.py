"""The bridge's main loop: takes schedules from a feed, and puts each frame out on time."""

import math
import sys
import time
from contextlib import suppress
from enum import Enum, auto
from queue import Empty, SimpleQueue
from typing import Protocol

from hardware_bridge.timeline import Schedule, Timeline
from hardware_bridge.wire import DARK, GAP_SECONDS, REPEAT_SECONDS, Rows

# Windows ends a queue's wait, and ticks `time.monotonic`, only every 15.6 ms.
# Its `sleep` and `perf_counter` are exact.
COARSE_WAIT_SECONDS = 0.016 if sys.platform == "win32" else 0.0
clock = time.perf_counter
DARKENING_SECONDS = 0.5


class Notice(Enum):
    SERVER_LOST = auto()
    STOP = auto()


# Of the queues, only this one may be fed from a signal handler.
Inbox = SimpleQueue[Schedule | Notice]


class Lamps(Protocol):
    free_at: float
    """When `show` may next be called."""

    def show(self, rows: Rows) -> bool:
        """Whether the frame went out. Never waits, and keeps nothing for later."""

    def close(self) -> None: ...


class Player:
    def __init__(self, inbox: Inbox, lamps: Lamps) -> None:
        self._inbox = inbox
        self._lamps = lamps
        self._timeline = Timeline()
        self._shown: Rows | None = None
        self._repeat_at = -math.inf

    def run(self) -> None:
        """Plays until told to stop, and leaves the wall dark however it ends."""
        try:
            wake_at = clock()
            while self._take_news(wake_at):
                wake_at = self._play(clock())
        finally:
            self._darken()
            self._lamps.close()

    def _take_news(self, until: float) -> bool:
        wait = min(until - clock(), REPEAT_SECONDS) - COARSE_WAIT_SECONDS
        if wait < 0 < until - clock():
            time.sleep(0.001)
        with suppress(Empty):
            news = self._inbox.get(timeout=max(wait, 0))
            while news is not Notice.STOP:
                if isinstance(news, Schedule):
                    self._timeline.replace(news)
                else:
                    self._timeline = Timeline()
                news = self._inbox.get_nowait()
            return False
        return True

    def _play(self, now: float) -> float:
        """Shows what is due, and returns when to look again."""
        if now < self._lamps.free_at:
            return self._lamps.free_at
        rows = self._timeline.rows_at(now)
        change_at = self._timeline.next_change(now)
        if rows is None:
            return change_at
        if rows == self._shown:
            if now < self._repeat_at:
                return min(change_at, self._repeat_at)
            if change_at - now < 2 * GAP_SECONDS:
                return change_at  # A repeat now would make that frame late.
        self._shown = rows if self._lamps.show(rows) else None
        self._repeat_at = now + REPEAT_SECONDS
        return self._lamps.free_at

    def _darken(self) -> None:
        give_up_at = clock() + DARKENING_SECONDS
        while max(self._lamps.free_at, clock()) < give_up_at:
            time.sleep(max(self._lamps.free_at - clock(), 0))
            if self._lamps.show(DARK):
                return
