"""Wrappers that the worker puts around a request's socket and body."""

import time
from contextlib import suppress
from typing import Any

import gevent
from werkzeug.exceptions import RequestTimeout

from app.core import limits

PIECE_BYTES = 16 * 1024


class JoiningSocket:
    """Sends a response's head together with its body, which saves a packet and a system call."""

    def __init__(self, socket: Any) -> None:
        self._socket = socket
        self._head = b""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    def sendall(self, data: bytes) -> None:
        is_head = data.startswith(b"HTTP/1.") and data.endswith(b"\r\n\r\n")
        if is_head and not self._head and b"\r\nContent-Length: " in data:
            self._head = data
        else:
            head, self._head = self._head, b""
            self._socket.sendall(head + data)

    def flush(self) -> None:
        """Sends a head that no body followed."""
        if self._head:
            self.sendall(b"")


class BodyWithDeadline:
    """A request's body that raises 408 if it stalls. Each byte that arrives earns more time."""

    def __init__(self, request: Any) -> None:
        self._request = request
        self._body = request.body
        self._seconds_left = float(limits.MAX_BODY_WAIT_SECONDS)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._body, name)

    def read(self, size: int = -1) -> bytes:
        data = bytearray()
        while len(data) != size:
            wanted = PIECE_BYTES if size < 0 else min(PIECE_BYTES, size - len(data))
            if not (piece := self._read_piece(wanted)):
                break
            data += piece
        return bytes(data)

    def _read_piece(self, size: int) -> bytes:
        started = time.monotonic()
        with suppress(TimeoutError), gevent.Timeout(max(0.0, self._seconds_left), TimeoutError):
            piece: bytes = self._body.read(size)
            earned = len(piece) / limits.MIN_BODY_BYTES_PER_SECOND - (time.monotonic() - started)
            self._seconds_left = min(self._seconds_left + earned, limits.MAX_BODY_WAIT_SECONDS)
            return piece
        self._request.force_close()
        raise RequestTimeout("The request's body arrived too slowly. Send it again.")
