"""Runs heavy jobs on a real thread, one at a time, so that they hold up nobody's moves."""

import os
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from app.core.problems import busy
from app.db.threads import RealThread

T = TypeVar("T")
NICENESS = 5


class WorkQueue:
    def __init__(self, description: str, max_waiting: int) -> None:
        self._description = description
        self._places = threading.BoundedSemaphore(max_waiting)
        self._thread = RealThread(on_start=_lower_priority)

    def run(self, job: Callable[[], T]) -> T:
        """Waits for `job`'s turn and runs it. It may not touch the database or the request."""
        if not self._places.acquire(blocking=False):
            raise busy(f"The server is busy with other {self._description}. Try again in a moment.")
        try:
            return self._thread.run(job)
        finally:
            self._places.release()


def _lower_priority() -> None:
    # Only on Linux does each thread have a priority of its own.
    if sys.platform == "linux":
        os.nice(NICENESS)
