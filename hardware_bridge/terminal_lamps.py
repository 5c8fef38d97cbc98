"""The wall drawn in a terminal, for trying the bridge with no hardware."""

import os
import sys
from typing import TextIO

from hardware_bridge.player import clock
from hardware_bridge.wire import COLUMNS, GAP_SECONDS, Rows

AMBER, PLAIN = "\x1b[1;33m", "\x1b[0m"
UP_TO_TOP_ROW, ERASE_BELOW = "\x1b[3A", "\x1b[J"
MARKS = str.maketrans("01", ".#")


class TerminalLamps:
    def __init__(self, output: TextIO) -> None:
        self.free_at = 0.0
        self._output = output
        self._drawn: Rows | None = None
        self._in_place = output.isatty()
        if self._in_place and sys.platform == "win32":
            os.system("")  # Switches the console's escape sequences on.

    def show(self, rows: Rows) -> bool:
        if rows != self._drawn:
            self._output.write(self._picture(rows))
            self._output.flush()
            self._drawn = rows
        self.free_at = clock() + GAP_SECONDS
        return True

    def close(self) -> None:
        if self._in_place:
            self._output.write(ERASE_BELOW)

    def _picture(self, rows: Rows) -> str:
        lines = [" ".join(f"{row:0{COLUMNS}b}").translate(MARKS) for row in rows]
        picture = "\n".join(lines) + "\n"
        if not self._in_place:
            return picture + "\n"
        # The cursor rests on the top row, so a log line overwrites the picture and is kept.
        return ERASE_BELOW + picture.replace("#", f"{AMBER}#{PLAIN}") + UP_TO_TOP_ROW
