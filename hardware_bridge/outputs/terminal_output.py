"""Draws the pixels in a terminal, for trying the bridge with no hardware."""

import os
import shutil
import sys
from typing import TextIO

from hardware_bridge.frames.picture import Colours, lit_windows
from hardware_bridge.frames.protocol import GAP_SECONDS, REPEAT_SECONDS, Rows
from hardware_bridge.frames.schedule import clock
from hardware_bridge.pixels.mapping import PixelMap
from hardware_bridge.pixels.screen import ScreenMap

PLAIN, ERASE_BELOW = "\x1b[0m", "\x1b[J"
LIT, UNLIT, NO_LAMP = "#", ".", " "
MIN_LIT_LEVEL = 80


class Terminal:
    """Writes each picture over the last, or after it if this is a file or a pipe."""

    gap_seconds = GAP_SECONDS
    repeat_seconds = REPEAT_SECONDS

    def __init__(self, file: TextIO) -> None:
        self.ready_at = 0.0
        self._file = file
        self._last_text = ""
        self._in_place = file.isatty()
        if self._in_place and sys.platform == "win32":
            os.system("")  # Switches the console's escape sequences on.

    def close(self) -> None:
        if self._in_place:
            self._file.write(ERASE_BELOW)

    def _write(self, lines: list[list[str]], between: str = " ") -> bool:
        if self._in_place:
            # What wraps or scrolls could not be drawn over.
            width, height = shutil.get_terminal_size()
            count = width // (1 + len(between))
            shown = [between.join(line[:count]) + "\n" for line in lines[: max(height - 1, 1)]]
            # The cursor rests on the top row, so a log line overwrites the picture and is kept.
            text = f"{ERASE_BELOW}{''.join(shown)}\x1b[{len(shown)}A"
        else:
            text = "".join(between.join(line) + "\n" for line in lines) + "\n"
        if text != self._last_text:
            self._file.write(text)
            self._file.flush()
            self._last_text = text
        self.ready_at = clock() + GAP_SECONDS
        return True


class TerminalOutput(Terminal):
    """Shows the picture of windows."""

    def __init__(self, file: TextIO, pixels: PixelMap) -> None:
        super().__init__(file)
        self._pixels = pixels

    def show(self, rows: Rows, colours: Colours) -> bool:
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
        return self._write(lines)


class TerminalScreen(Terminal):
    """Shows pictures of the hardware's own size, in colour with two pixels to a character."""

    def __init__(self, file: TextIO, screen: ScreenMap) -> None:
        super().__init__(file)
        self._screen = screen

    def show(self, pixels: bytes) -> bool:
        colours = [pixels[3 * at : 3 * at + 3] for at in self._screen.places]
        lines = [
            [colours[place[0]] if place else None for place in line] for line in self._screen.lines
        ]
        if not self._in_place:
            return self._write([[_mark(pixel) for pixel in line] for line in lines])
        lines.append([None] * len(lines[0]))
        pairs = zip(lines[::2], lines[1::2], strict=False)
        return self._write([list(map(_half_blocks, *pair)) for pair in pairs], between="")


def _mark(pixel: bytes | None) -> str:
    if pixel is None:
        return NO_LAMP
    return LIT if max(pixel) >= MIN_LIT_LEVEL else UNLIT


def _half_blocks(upper: bytes | None, lower: bytes | None) -> str:
    ink, ground = (";".join(map(str, pixel or bytes(3))) for pixel in (upper, lower))
    return f"\x1b[38;2;{ink};48;2;{ground}m▀{PLAIN}"
