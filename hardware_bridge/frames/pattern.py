"""The test pattern: each lamp in reading order, then each row, then all. It needs no server."""

import time
from typing import NoReturn

from hardware_bridge.frames.picture import ROWS, Colours, lit_windows
from hardware_bridge.frames.protocol import ALL_OFF, COLUMNS, Rows
from hardware_bridge.frames.scene import Board, Cell, Scene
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


def _as_board(rows: Rows) -> Board:
    """Spreads the windows over a whole matrix."""
    lit = [at for at, is_lit in enumerate(lit_windows(rows)) if is_lit]
    cells = [Cell(at % COLUMNS, at // COLUMNS, COLOURS[at], "square") for at in lit]
    return Board(COLUMNS, ROWS, cells, stretches=True)


def run_test_pattern(wait: float, send: Send) -> NoReturn:
    """Sends the pattern over and over, after `wait` seconds for the board to reset."""
    time.sleep(wait)
    frames = [(step * STEP_SECONDS, rows) for step, rows in enumerate(PATTERN)]
    while True:
        now = clock()
        timed = [(now + after, rows) for after, rows in frames]
        scenes = [Scene(int(at * 1000), _as_board(rows)) for at, rows in timed]
        send(Schedule(now, now, timed, COLOURS, scenes))
        time.sleep(len(PATTERN) * STEP_SECONDS)
