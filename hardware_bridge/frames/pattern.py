"""The test pattern: each lamp in reading order, then each row, then all. It needs no server."""

import time
from typing import NoReturn

from hardware_bridge.frames.picture import Colours
from hardware_bridge.frames.protocol import ALL_OFF, COLUMNS, Rows
from hardware_bridge.frames.schedule import Schedule, Send, clock

STEP_SECONDS = 0.4
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
# A colour to a row shows whether the channels are in the right order.
COLOURS: Colours = (RED,) * COLUMNS + (GREEN,) * COLUMNS + (BLUE,) * COLUMNS


def _in_row(row: int, bits: int) -> Rows:
    return bits * (row == 0), bits * (row == 1), bits * (row == 2)


PATTERN: list[Rows] = [
    *(_in_row(row, 0x80 >> column) for row in range(3) for column in range(COLUMNS)),
    *(_in_row(row, 0xFF) for row in range(3)),
    (0xFF, 0xFF, 0xFF),
    ALL_OFF,
]


def run_test_pattern(wait: float, send: Send) -> NoReturn:
    """Sends the pattern over and over, after `wait` seconds for the board to reset."""
    time.sleep(wait)
    frames = [(step * STEP_SECONDS, rows) for step, rows in enumerate(PATTERN)]
    while True:
        now = clock()
        send(Schedule(now, now, [(now + after, rows) for after, rows in frames], COLOURS))
        time.sleep(len(PATTERN) * STEP_SECONDS)
