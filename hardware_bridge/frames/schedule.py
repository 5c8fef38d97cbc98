"""The messages that a source of frames sends to the outputs, and their clock."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from hardware_bridge.frames.picture import ALL_AMBER, Colours
from hardware_bridge.frames.protocol import Rows
from hardware_bridge.frames.scene import Scene

clock = time.perf_counter  # On Windows, `time.monotonic` ticks only every 15.6 ms.


@dataclass(frozen=True, slots=True)
class Schedule:
    """One event of the stream. Times are seconds, and all but `received` are the server's."""

    received: float
    now: float
    frames: list[tuple[float, Rows]]
    colours: Colours = ALL_AMBER
    scenes: Sequence[Scene] = ()


class Control(Enum):
    """A message to an output that carries no frames."""

    SERVER_LOST = auto()
    STOP = auto()


Message = Schedule | Control
Send = Callable[[Message], None]
