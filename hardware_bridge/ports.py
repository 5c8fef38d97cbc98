"""Lists serial ports, and knows a USB board again when it comes back under another name."""

import os
from collections.abc import Callable, Sequence

from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

Attached = Callable[[], Sequence[ListPortInfo]]


def describe_ports(attached: Attached = comports) -> str:
    lines = [
        f"{port.device}  {port.description}"
        + (f"  (USB {port.vid:04X}:{port.pid:04X})" if port.vid is not None else "")
        for port in sorted(attached())
    ]
    return "\n".join(lines) or "No serial ports. Plug the board in, with a cable that carries data."


class PortFinder:
    def __init__(self, name: str, attached: Attached = comports) -> None:
        self._name = name
        self._attached = attached
        self._board: tuple[object, ...] | None = None
        self._twins: set[str] = set()

    def find(self) -> str:
        """Where the board is now, or else the name that was given."""
        found = [path for path in self._lookalikes() if path not in self._twins]
        return found[0] if len(found) == 1 else self._name

    def remember(self, path: str) -> None:
        names = {path.casefold(), os.path.realpath(path).casefold()}
        for port in self._attached():
            if port.device.casefold() in names and port.vid is not None:
                self._board = _identity(port)
                # Cheap adapters have no serial number. One that is here beside ours is not ours.
                self._twins = set(self._lookalikes()) - {port.device}

    def _lookalikes(self) -> list[str]:
        if self._board is None:
            return []
        return [port.device for port in self._attached() if _identity(port) == self._board]


def _identity(port: ListPortInfo) -> tuple[object, ...]:
    return port.vid, port.pid, port.serial_number
