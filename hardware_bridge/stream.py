"""Follows a wall's event stream, through whatever happens to the server."""

import json
import ssl
import time
from collections.abc import Iterator
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import NoReturn
from urllib.parse import quote, urlsplit

from hardware_bridge.player import Inbox, Notice, clock
from hardware_bridge.timeline import Schedule
from hardware_bridge.trouble import Trouble, log
from hardware_bridge.wire import Rows

EVENT_BYTES = 1_000_000
LATEST_MS = 2**53
FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 2.0


class Refused(Exception):
    """The server answered, but not with a wall's frames."""


class Follower:
    def __init__(self, inbox: Inbox, server: str, wall: str, key: str, silence: float) -> None:
        self._inbox = inbox
        self._server = server
        self._wall = wall
        self._key = key
        self._silence = silence
        self._trouble = Trouble()
        self._retry = FIRST_RETRY_SECONDS

    def run(self) -> NoReturn:
        while True:
            try:
                self._follow()
            except (Refused, ssl.SSLCertVerificationError) as refusal:
                self._report(str(refusal), str(refusal))
            except TimeoutError:
                self._report("gone", f"silent for {self._silence:g} s")
            except (OSError, HTTPException) as error:
                self._report("gone", getattr(error, "strerror", None) or "the connection broke")
            self._inbox.put(Notice.SERVER_LOST)
            time.sleep(self._retry)
            self._retry = min(self._retry * 2, LONGEST_RETRY_SECONDS)

    def _report(self, kind: str, cause: str) -> None:
        message = f"No frames from {self._server}: {cause}. The wall is dark; trying again."
        self._trouble.report(kind, message)

    def _follow(self) -> None:
        url = urlsplit(self._server)
        connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        headers = {"Accept": "text/event-stream", "User-Agent": "afterglow-bridge"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        path = f"{quote(url.path, safe='/%')}/api/v1/walls/{quote(self._wall, safe='')}/events"
        with closing(connect(url.netloc, timeout=self._silence)) as connection:
            connection.request("GET", path, headers=headers)
            with connection.getresponse() as response:
                if response.status == HTTPStatus.FORBIDDEN and self._key:
                    # Anyone may watch, so a wall that was given a new key need not go dark.
                    log.warning(f"The key is not that of wall {self._wall}. Going on without it.")
                    self._key = ""
                    return
                self._check(response)
                for data in events(response):
                    self._inbox.put(parse_schedule(data, clock()))
                    self._trouble.clear(f"Following wall {self._wall} at {self._server}.")
                    self._retry = FIRST_RETRY_SECONDS
        raise ConnectionError(0, "the server closed the stream")

    def _check(self, response: HTTPResponse) -> None:
        if response.status == HTTPStatus.NOT_FOUND:
            raise Refused(f"it has no wall named {self._wall} (see `afterglow wall list`)")
        if response.status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT):
            raise ConnectionError(0, "its proxy cannot reach the site")
        if response.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            raise Refused("it has no stream to spare (with --key the bridge always gets one)")
        if location := response.getheader("Location"):
            raise Refused(f"it redirects to {location!r} (give that site as --server)")
        if response.status != HTTPStatus.OK:
            raise Refused(f"it answers with status {response.status}")
        if response.headers.get_content_type() != "text/event-stream":
            raise Refused("its answer is no event stream (is --server an Afterglow site?)")


def events(response: HTTPResponse) -> Iterator[bytes]:
    """The data of each unnamed event. One that the connection cut short is dropped."""
    data, name = b"", b""
    while line := response.readline(EVENT_BYTES + 1):
        if len(data) + len(line) > EVENT_BYTES:
            raise Refused(f"it sent an event of over {EVENT_BYTES:,} bytes")
        field, _, value = line.partition(b":")
        if field == b"data":
            data += value
        elif field == b"event":
            name = value.strip()
        elif not line.strip():
            if data and name in (b"", b"message"):
                yield data
            data, name = b"", b""


def parse_schedule(data: bytes, received: float) -> Schedule:
    try:
        event = json.loads(data)
        frames = [(_seconds(frame["at_ms"]), _rows(frame["rows"])) for frame in event["frames"]]
        return Schedule(received, _seconds(event["now_ms"]), sorted(frames, key=lambda f: f[0]))
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise Refused("it sent an event that is not {now_ms, frames: [{at_ms, rows}]}") from error


def _seconds(ms: float) -> float:
    if not abs(ms) < LATEST_MS:
        raise ValueError(ms)
    return ms / 1000


def _rows(numbers: list[int]) -> Rows:
    top, middle, bottom = bytes(list(numbers))
    return top, middle, bottom
