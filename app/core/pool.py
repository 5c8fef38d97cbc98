"""Heavy work on a real thread, one job at a time, so that it holds up nobody's moves."""

import os
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from app.core.problems import busy
from app.db.threads import RealThread

T = TypeVar("T")
NICENESS = 5


class Pool:
    def __init__(self, work: str, most_waiting: int) -> None:
        self._work = work
        self._places = threading.BoundedSemaphore(most_waiting)
        self._thread = RealThread(on_start=_give_way)

    def run(self, job: Callable[[], T]) -> T:
        """`job` may not touch the database, the request or the network."""
        if not self._places.acquire(blocking=False):
            raise busy(f"The server is busy with other {self._work}. Try again in a moment.")
        try:
            return self._thread.run(job)
        finally:
            self._places.release()


def _give_way() -> None:
    # Only on Linux does each thread have a priority of its own.
    if sys.platform == "linux":
        os.nice(NICENESS)
