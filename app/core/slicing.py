"""Lets a long job share its worker with everybody's moves."""

import threading
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from app.db import release_connection

T = TypeVar("T")
SLICE_SECONDS = 0.004
PAUSE_SECONDS = 0.001

_turn = threading.Lock()


def in_slices(items: Iterable[T]) -> Iterator[list[T]]:
    """Yields the items in lists that each took a few milliseconds to produce.

    All long jobs of a worker take turns, and other requests run between two slices. So fifteen
    jobs delay a move no more than one does. A job must not start another inside a slice.
    It holds no database connection between two slices.
    """
    remaining = iter(items)
    while True:
        produced = []
        release_connection()
        with _turn:
            ends_at = time.monotonic() + SLICE_SECONDS
            for item in remaining:
                produced.append(item)
                if time.monotonic() > ends_at:
                    time.sleep(PAUSE_SECONDS)
                    break
        release_connection()
        if not produced:
            return
        yield produced
