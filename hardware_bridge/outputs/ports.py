"""Lists serial ports, and finds a USB board that reconnects under another name."""

import os
from collections.abc import Callable, Sequence

from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

ListPorts = Callable[[], Sequence[ListPortInfo]]


def describe_ports(list_ports: ListPorts = comports) -> str:
    lines = [
        f"{port.device}  {port.description}"
        + (f"  (USB {port.vid:04X}:{port.pid:04X})" if port.vid is not None else "")
        for port in sorted(list_ports())
    ]
    return "\n".join(lines) or "No serial ports. Plug the board in, with a cable that carries data."


class PortFinder:
    """Tracks one board by its USB identity."""

    def __init__(self, name: str, list_ports: ListPorts = comports) -> None:
        self._name = name
        self._list_ports = list_ports
        self._board: tuple[object, ...] | None = None
        self._other_ports: set[str] = set()

    def find(self) -> str:
        """Returns the board's current port, or else the configured name."""
        found = [path for path in self._matching_ports() if path not in self._other_ports]
        return found[0] if len(found) == 1 else self._name

    def identify(self, path: str) -> None:
        """Records the USB identity of the board at `path`."""
        names = {path.casefold(), os.path.realpath(path).casefold()}
        for port in self._list_ports():
            if port.device.casefold() in names and port.vid is not None:
                self._board = _identity(port)
                # Cheap adapters have no serial number, so rule out the identical ones present now.
                self._other_ports = set(self._matching_ports()) - {port.device}

    def _matching_ports(self) -> list[str]:
        if self._board is None:
            return []
        return [port.device for port in self._list_ports() if _identity(port) == self._board]


def _identity(port: ListPortInfo) -> tuple[object, ...]:
    return port.vid, port.pid, port.serial_number
