"""The wall's logic board, on a serial port that may vanish or jam at any moment."""

import errno
import math
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from hardware_bridge.player import clock
from hardware_bridge.ports import PortFinder
from hardware_bridge.trouble import Trouble
from hardware_bridge.wire import BAUD, BYTE_SECONDS, GAP_SECONDS, Rows

if sys.platform == "win32":
    PORT_ERRORS = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)

REOPEN_SECONDS = 0.5
JAMMED_SECONDS = 0.5
WRITE_TIMEOUT = 0.1  # With 0, Windows would queue the write and report success.
CAUSES = {
    errno.ENOENT: "it is not there (--list-ports shows those that are)",
    errno.EACCES: "permission denied (on Linux, add this user to the group dialout)",
    errno.EAGAIN: "another program is using it",
    errno.EBUSY: "another program is using it",
}


class SerialLamps:
    def __init__(
        self, finder: PortFinder, encode: Callable[[Rows], bytes], reset_wait: float
    ) -> None:
        self.free_at = 0.0
        self._finder = finder
        self._encode = encode
        self._reset_wait = reset_wait
        self._port: serial.Serial | None = None
        self._rest_of_frame = b""
        self._jammed_since = math.inf
        self._trouble = Trouble()

    def show(self, rows: Rows) -> bool:
        if self._port is None:
            self._open()
            return False
        try:
            return self._send(self._port, self._encode(rows))
        except PORT_ERRORS:
            self._trouble.report("absent", f"Lost port {self._port.name}. Waiting for its return.")
            self._release()
            self.free_at = clock() + REOPEN_SECONDS
            return False

    def close(self) -> None:
        if self._port is not None:
            time.sleep(2 * GAP_SECONDS)  # Lets the last frame leave the adapter.
            self._release()

    def _open(self) -> None:
        path = self._finder.find()
        try:
            self._port = serial.Serial(
                path, BAUD, timeout=0, write_timeout=WRITE_TIMEOUT, exclusive=True
            )
        except PORT_ERRORS as error:
            number = getattr(error, "errno", None) or 0
            # Windows gives no number, and a missing port is then the likely cause.
            kind = "absent" if number in (0, errno.ENOENT) else str(number)
            cause = CAUSES.get(number, error)
            self._trouble.report(kind, f"Cannot open port {path}: {cause}. Waiting for it.")
            self.free_at = clock() + REOPEN_SECONDS
        else:
            self._finder.remember(path)
            self._trouble.clear(f"Opened port {path}.")
            # Opening resets an Arduino, and its boot loader would take frames for commands.
            self.free_at = clock() + self._reset_wait

    def _send(self, port: serial.Serial, frame: bytes) -> bool:
        port.reset_input_buffer()  # A board that prints, and is never read, stalls.
        # A board that counts bytes would stay out of step for good after half a frame.
        finishing = bool(self._rest_of_frame)
        data = self._rest_of_frame or frame
        written = _write(port, data)
        self.free_at = clock() + written * BYTE_SECONDS + GAP_SECONDS
        if written:
            self._rest_of_frame = data[written:]
            self._jammed_since = math.inf
            self._trouble.clear(f"Port {port.name} takes frames again.")
        else:
            self._jammed_since = min(self._jammed_since, clock())
            if clock() - self._jammed_since > JAMMED_SECONDS:
                message = f"Writing to port {port.name} blocks. Dropping frames until it clears."
                self._trouble.report("jammed", message)
        return written == len(frame) and not finishing

    def _release(self) -> None:
        port, self._port = self._port, None
        self._rest_of_frame, self._jammed_since = b"", math.inf
        if port is None:
            return
        with suppress(*PORT_ERRORS):
            if port.out_waiting:
                port.reset_output_buffer()  # Or closing waits half a minute for a jammed line.
        with suppress(*PORT_ERRORS):
            port.close()


def _write(port: serial.Serial, data: bytes) -> int:
    if port.out_waiting:
        return 0  # The driver would queue this frame behind the last, and so build a backlog.
    try:
        if sys.platform == "win32":
            return port.write(data) or 0
        # On a full line pyserial either spins for ever, or does not tell how much it wrote.
        return os.write(port.fileno(), data)
    except (serial.SerialTimeoutException, BlockingIOError):
        return 0
