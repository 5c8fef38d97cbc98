"""The test pattern: each lamp in reading order, then each row, then all. It needs no server."""

import time
from typing import NoReturn

from hardware_bridge.player import Inbox, clock
from hardware_bridge.timeline import Schedule
from hardware_bridge.wire import COLUMNS, DARK, Rows

STEP_SECONDS = 0.4


def _in_row(row: int, bits: int) -> Rows:
    return bits * (row == 0), bits * (row == 1), bits * (row == 2)


PATTERN: list[Rows] = [
    *(_in_row(row, 0x80 >> column) for row in range(3) for column in range(COLUMNS)),
    *(_in_row(row, 0xFF) for row in range(3)),
    (0xFF, 0xFF, 0xFF),
    DARK,
]


def walk(inbox: Inbox, wait: float) -> NoReturn:
    """Waits for the board first, so that the first lamp is seen."""
    time.sleep(wait)
    frames = [(step * STEP_SECONDS, rows) for step, rows in enumerate(PATTERN)]
    while True:
        now = clock()
        inbox.put(Schedule(now, now, [(now + after, rows) for after, rows in frames]))
        time.sleep(len(PATTERN) * STEP_SECONDS)
