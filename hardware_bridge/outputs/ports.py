"""Lists serial ports, and finds a USB board that reconnects under another name."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

ListPorts = Callable[[], Sequence[ListPortInfo]]

LINUX_TTYS = Path("/sys/class/tty")
LIST_TRIES = 3


def present_ports() -> list[ListPortInfo]:
    """Lists the serial ports that have hardware behind them."""
    for _ in range(LIST_TRIES):
        # pyserial raises these if a device is unplugged while it reads the device's details.
        with suppress(TypeError, ValueError, OSError):
            return [port for port in comports() if not _is_placeholder(port)]
    return []


def _is_placeholder(port: ListPortInfo) -> bool:
    """Linux keeps up to 32 names for ports that may not exist, and gives those the type 0."""
    try:
        return (LINUX_TTYS / port.name / "type").read_text().strip() == "0"
    except OSError:
        return False


def describe_ports(list_ports: ListPorts = present_ports) -> str:
    lines = [
        f"{port.device}  {port.description}"
        + (f"  (USB {port.vid:04X}:{port.pid:04X})" if port.vid is not None else "")
        for port in sorted(list_ports())
    ]
    return "\n".join(lines) or "No serial ports. Plug the board in, with a cable that carries data."


class PortFinder:
    """Tracks one board by its USB identity."""

    def __init__(self, name: str, list_ports: ListPorts = present_ports) -> None:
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
