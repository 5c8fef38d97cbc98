"""Runs heavy jobs on a real thread, one at a time, so that they hold up nobody's moves."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from app.core.problems import busy
from app.db import release_connection
from app.db.threads import RealThread

T = TypeVar("T")
NICENESS = 5


class WorkQueue:
    def __init__(self, refusal: str, max_waiting: int) -> None:
        self._refusal = refusal
        self._places = threading.BoundedSemaphore(max_waiting)
        self._lock = threading.Lock()
        self._thread = RealThread(on_start=_lower_priority)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits until no other request uses the thread, or raises 503 if too many are waiting."""
        release_connection()
        if not self._places.acquire(blocking=False):
            raise busy(self._refusal)
        try:
            with self._lock:
                yield
        finally:
            self._places.release()

    def run(self, job: Callable[[], T]) -> T:
        """Runs `job` during the caller's `turn`. It may not touch the database or the request."""
        release_connection()
        return self._thread.run(job)


def _lower_priority() -> None:
    # Only on Linux does each thread have a priority of its own.
    if sys.platform == "linux":
        os.nice(NICENESS)
