"""Sends frames to the wall's board, over a serial port that may vanish or block at any time."""

import errno
import math
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from hardware_bridge.fault_log import FaultLog
from hardware_bridge.frames.picture import ALL_AMBER, Colours
from hardware_bridge.frames.protocol import (
    ALL_OFF,
    BAUD,
    BITS_PER_BYTE,
    GAP_SECONDS,
    REPEAT_SECONDS,
    Rows,
)
from hardware_bridge.frames.schedule import clock
from hardware_bridge.outputs.ports import PortFinder

if sys.platform == "win32":
    PORT_ERRORS = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)

REOPEN_SECONDS = 0.5
BLOCKED_SECONDS = 0.5
MAX_RESET_WAIT_AT_STOP_SECONDS = 2.5
WRITE_TIMEOUT_SECONDS = 0.1  # With 0, Windows would queue the write and report success.
OPEN_ERRORS = {
    errno.ENOENT: "it is not there (--list-ports shows those that are)",
    errno.EACCES: "permission denied (on Linux, add this user to the group dialout)",
    errno.EAGAIN: "another program is using it",
    errno.EBUSY: "another program is using it",
}


class SerialOutput:
    gap_seconds = GAP_SECONDS
    repeat_seconds = REPEAT_SECONDS

    def __init__(
        self,
        finder: PortFinder,
        encode: Callable[[Rows], bytes],
        reset_wait: float,
        baud: int = BAUD,
        is_inverted: bool = False,
    ) -> None:
        self.ready_at = 0.0
        self._finder = finder
        self._encode = encode
        self._reset_wait = reset_wait
        self._baud = baud
        self._is_inverted = is_inverted
        self._reset_ends_at = -math.inf
        self._port: serial.Serial | None = None
        self._unsent_bytes = b""
        self._blocked_since = math.inf
        self._faults = FaultLog()

    def show(self, rows: Rows, colours: Colours = ALL_AMBER) -> bool:
        """Sends a frame, and returns whether it went out. Opens the port first if need be."""
        if self._port is None:
            self._open()
            return False
        try:
            return self._send(self._port, self._encode(rows))
        except PORT_ERRORS:
            self._faults.report("absent", f"Lost port {self._port.name}. Waiting for its return.")
            self._close_port()
            self.ready_at = clock() + REOPEN_SECONDS
            return False

    def close(self) -> None:
        wait = self._reset_ends_at - clock()
        if self._is_inverted and 0 < wait <= MAX_RESET_WAIT_AT_STOP_SECONDS:
            # An active-low board may come out of its reset with every lamp lit.
            time.sleep(wait)
            self.show(ALL_OFF)
        if self._port is not None:
            # Lets the last frame leave the adapter.
            time.sleep(min(max(self.ready_at - clock(), 0), BLOCKED_SECONDS) + GAP_SECONDS)
            self._close_port()

    def _open(self) -> None:
        path = self._finder.find()
        try:
            self._port = serial.Serial(
                path, self._baud, timeout=0, write_timeout=WRITE_TIMEOUT_SECONDS, exclusive=True
            )
        except PORT_ERRORS as error:
            number = getattr(error, "errno", None) or 0
            # Windows gives no number, and a missing port is then the likely cause.
            kind = "absent" if number in (0, errno.ENOENT) else str(number)
            cause = OPEN_ERRORS.get(number, error)
            self._faults.report(kind, f"Cannot open port {path}: {cause}. Waiting for it.")
            self.ready_at = clock() + REOPEN_SECONDS
        else:
            self._finder.identify(path)
            self._faults.resolve(f"Opened port {path}.")
            # Opening resets an Arduino, and its boot loader would take frames for commands.
            self.ready_at = self._reset_ends_at = clock() + self._reset_wait

    def _send(self, port: serial.Serial, frame: bytes) -> bool:
        port.reset_input_buffer()  # A board that prints, and is never read, stalls.
        # Finish a partly sent frame first, or a board that counts bytes would lose sync.
        finishing = bool(self._unsent_bytes)
        data = self._unsent_bytes or frame
        written = _write(port, data)
        self.ready_at = clock() + written * BITS_PER_BYTE / self._baud + GAP_SECONDS
        if written:
            self._unsent_bytes = data[written:]
            self._blocked_since = math.inf
            self._faults.resolve(f"Port {port.name} takes frames again.")
        else:
            self._blocked_since = min(self._blocked_since, clock())
            if clock() - self._blocked_since > BLOCKED_SECONDS:
                message = f"Writing to port {port.name} blocks. Dropping frames until it clears."
                self._faults.report("blocked", message)
        return written == len(frame) and not finishing

    def _close_port(self) -> None:
        port, self._port = self._port, None
        self._unsent_bytes, self._blocked_since = b"", math.inf
        if port is None:
            return
        with suppress(*PORT_ERRORS):
            if port.out_waiting:
                port.reset_output_buffer()  # Or closing waits half a minute for a blocked line.
        with suppress(*PORT_ERRORS):
            port.close()


def _write(port: serial.Serial, data: bytes) -> int:
    """Writes without blocking, and returns the number of bytes written."""
    if port.out_waiting:
        return 0  # The driver would queue this frame behind the last, and so build a backlog.
    try:
        if sys.platform == "win32":
            return port.write(data) or 0
        # On a full line pyserial either spins for ever, or does not tell how much it wrote.
        return os.write(port.fileno(), data)
    except (serial.SerialTimeoutException, BlockingIOError):
        return 0
