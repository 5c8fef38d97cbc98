"""The clock. Time is whole milliseconds since 1970."""

import time
from collections.abc import Callable

Clock = Callable[[], int]
HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS


def system_clock() -> int:
    return time.time_ns() // 1_000_000
