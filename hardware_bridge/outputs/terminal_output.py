"""Draws the pixels in a terminal, for trying the bridge with no hardware."""

import os
import shutil
import sys
from typing import TextIO

from hardware_bridge.frames.picture import Colours, lit_windows
from hardware_bridge.frames.protocol import GAP_SECONDS, REPEAT_SECONDS, Rows
from hardware_bridge.frames.schedule import clock
from hardware_bridge.pixels.mapping import PixelMap

PLAIN, ERASE_BELOW = "\x1b[0m", "\x1b[J"
LIT, UNLIT, NO_LAMP = "#", ".", " "


class TerminalOutput:
    gap_seconds = GAP_SECONDS
    repeat_seconds = REPEAT_SECONDS

    def __init__(self, file: TextIO, pixels: PixelMap) -> None:
        self.ready_at = 0.0
        self._file = file
        self._pixels = pixels
        self._last_text = ""
        self._in_place = file.isatty()
        if self._in_place and sys.platform == "win32":
            os.system("")  # Switches the console's escape sequences on.

    def show(self, rows: Rows, colours: Colours) -> bool:
        if (text := self._render(rows, colours)) != self._last_text:
            self._file.write(text)
            self._file.flush()
            self._last_text = text
        self.ready_at = clock() + GAP_SECONDS
        return True

    def close(self) -> None:
        if self._in_place:
            self._file.write(ERASE_BELOW)

    def _render(self, rows: Rows, colours: Colours) -> str:
        marks = {}
        for window, is_lit in enumerate(lit_windows(rows)):
            if is_lit:
                red, green, blue = colours[window]
                coloured = f"\x1b[1;38;2;{red};{green};{blue}m{LIT}{PLAIN}"
                marks[window] = coloured if self._in_place else LIT
        windows = self._pixels.windows
        lines = [
            [marks.get(windows[place[0]], UNLIT) if place else NO_LAMP for place in line]
            for line in self._pixels.lines
        ]
        if not self._in_place:
            return "".join(" ".join(line) + "\n" for line in lines) + "\n"
        # What wraps or scrolls could not be drawn over.
        width, height = shutil.get_terminal_size()
        shown = [" ".join(line[: width // 2]) + "\n" for line in lines[: max(height - 1, 1)]]
        # The cursor rests on the top row, so a log line overwrites the picture and is kept.
        return f"{ERASE_BELOW}{''.join(shown)}\x1b[{len(shown)}A"
