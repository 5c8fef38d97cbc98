"""Draws the wall in a terminal, for trying the bridge with no hardware."""

import os
import sys
from typing import TextIO

from hardware_bridge.playback import clock
from hardware_bridge.protocol import COLUMNS, GAP_SECONDS, Rows

AMBER, PLAIN = "\x1b[1;33m", "\x1b[0m"
UP_TO_TOP_ROW, ERASE_BELOW = "\x1b[3A", "\x1b[J"
MARKS = str.maketrans("01", ".#")


class TerminalOutput:
    def __init__(self, file: TextIO) -> None:
        self.ready_at = 0.0
        self._file = file
        self._last_rows: Rows | None = None
        self._in_place = file.isatty()
        if self._in_place and sys.platform == "win32":
            os.system("")  # Switches the console's escape sequences on.

    def show(self, rows: Rows) -> bool:
        if rows != self._last_rows:
            self._file.write(self._render(rows))
            self._file.flush()
            self._last_rows = rows
        self.ready_at = clock() + GAP_SECONDS
        return True

    def close(self) -> None:
        if self._in_place:
            self._file.write(ERASE_BELOW)

    def _render(self, rows: Rows) -> str:
        lines = [" ".join(f"{row:0{COLUMNS}b}").translate(MARKS) for row in rows]
        picture = "\n".join(lines) + "\n"
        if not self._in_place:
            return picture + "\n"
        # The cursor rests on the top row, so a log line overwrites the picture and is kept.
        return ERASE_BELOW + picture.replace("#", f"{AMBER}#{PLAIN}") + UP_TO_TOP_ROW
