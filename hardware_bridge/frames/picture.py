"""The games' picture: 8 × 3 windows, numbered from 0 in reading order."""

from hardware_bridge.frames.protocol import COLUMNS, Rows

ROWS = 3
WINDOWS = COLUMNS * ROWS
MAX_FLASHES_PER_SECOND = 3

Colour = tuple[int, int, int]
Colours = tuple[Colour, ...]
"""The colour that each window has when it is lit."""

ALL_AMBER: Colours = ((0xFF, 0xB8, 0x4D),) * WINDOWS
"""For a server that sends no colours."""


def lit_windows(rows: Rows) -> list[bool]:
    """Returns, for each window, whether it is lit."""
    return [bool(row & 0x80 >> column) for row in rows for column in range(COLUMNS)]
