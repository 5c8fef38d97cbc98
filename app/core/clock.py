"""The clock and the calendar. Time is whole milliseconds since 1970, and days are UTC."""

import time
from collections.abc import Callable
from datetime import date, timedelta

Clock = Callable[[], int]
DAY_MS = 86_400_000


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def day_of(time_ms: int) -> date:
    return date(1970, 1, 1) + timedelta(days=time_ms // DAY_MS)


def monday_of(time_ms: int) -> date:
    day = day_of(time_ms)
    return day - timedelta(days=day.weekday())
