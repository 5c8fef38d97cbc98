"""The settings that describe a set of lamps. Each output may have its own."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hardware_bridge.frames.picture import ROWS
from hardware_bridge.frames.protocol import COLUMNS

MAX_PIXELS = 65_536
CHANNELS_PER_PIXEL = {"rgb": 3, "rgbw": 4, "mono": 1}


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


PICTURE_SIZE = Size(COLUMNS, ROWS)


@dataclass(frozen=True)
class Layout:
    show: str = "windows"
    size: Size = PICTURE_SIZE
    serpentine: bool = False
    columns: bool = False
    map: Path | None = None
    rotate: int = 0
    flip: str = "none"
    pixel: str = "rgb"
    order: str = ""
    start_channel: int = 1
    brightness: int = 100
    gamma: float = 1.0
    fade: float = 0.15
