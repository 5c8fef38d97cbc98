"""Reads a wall's event stream, and reconnects after any failure."""

import json
import ssl
import time
from collections.abc import Iterator
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from typing import NoReturn

from hardware_bridge.client.scenes import MAX_TIME_MS, parse_colour, parse_scenes
from hardware_bridge.client.site import USER_AGENT, api_path, create_connection, wall_path
from hardware_bridge.fault_log import FaultLog, log
from hardware_bridge.frames.picture import ALL_AMBER, WINDOWS, Colours
from hardware_bridge.frames.protocol import Rows
from hardware_bridge.frames.schedule import Control, Schedule, Send, clock

MAX_EVENT_BYTES = 1_000_000
# Any sooner, and a stream that keeps breaking would flash the wall over three times a second.
FIRST_RETRY_SECONDS = 0.35
MAX_RETRY_SECONDS = 2.0
NO_SCENES = "The site sends no scenes, so --show screen stays dark. It needs release 1.2 or later."


class StreamError(Exception):
    """The server answered, but not with a wall's frames."""


class StreamClient:
    """Passes each event on as a `Schedule`, and `SERVER_LOST` after a failure."""

    def __init__(
        self, server: str, wall: str, key: str, silence: float, wants_scenes: bool
    ) -> None:
        self._server = server
        self._wall = wall
        self._key = key
        self._silence = silence
        self._wants_scenes = wants_scenes
        self._faults = FaultLog()
        self._scene_faults = FaultLog()
        self._retry_seconds = FIRST_RETRY_SECONDS

    def run(self, send: Send) -> NoReturn:
        while True:
            try:
                self._read_stream(send)
            except (StreamError, ssl.SSLCertVerificationError) as error:
                self._report(str(error), str(error))
            except TimeoutError:
                self._report("unreachable", f"silent for {self._silence:g} s")
            except (OSError, HTTPException) as error:
                self._report(
                    "unreachable", getattr(error, "strerror", None) or "the connection broke"
                )
            send(Control.SERVER_LOST)
            time.sleep(self._retry_seconds)
            self._retry_seconds = min(self._retry_seconds * 2, MAX_RETRY_SECONDS)

    def _report(self, kind: str, cause: str) -> None:
        message = f"No frames from {self._server}: {cause}. The wall is dark; trying again."
        self._faults.report(kind, message)

    def _read_stream(self, send: Send) -> None:
        headers = {"Accept": "text/event-stream", "User-Agent": USER_AGENT}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        query = "client=bridge&show=screen" if self._wants_scenes else "client=bridge"
        path = api_path(self._server, f"{wall_path(self._wall)}/events?{query}")
        with closing(create_connection(self._server, self._silence)) as connection:
            connection.request("GET", path, headers=headers)
            with connection.getresponse() as response:
                if response.status == HTTPStatus.FORBIDDEN and self._key:
                    # Anyone may watch, so a wall that was given a new key need not go dark.
                    log.warning(f"The key is not that of wall {self._wall}. Going on without it.")
                    self._key = ""
                    return
                self._check_response(response)
                for data in read_events(response):
                    send(schedule := parse_schedule(data, clock()))
                    if self._wants_scenes and not schedule.scenes:
                        self._scene_faults.report("none", NO_SCENES)
                    self._faults.resolve(f"Following wall {self._wall} at {self._server}.")
                    self._retry_seconds = FIRST_RETRY_SECONDS
        raise ConnectionError(0, "the server closed the stream")

    def _check_response(self, response: HTTPResponse) -> None:
        if response.status == HTTPStatus.NOT_FOUND:
            raise StreamError(f"it has no wall named {self._wall} (see `afterglow wall list`)")
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise StreamError("it asks for a log-in (on a members' site, give the wall's --key)")
        if response.status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT):
            raise ConnectionError(0, "its proxy cannot reach the site")
        if response.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            raise StreamError("it has no stream to spare (with --key the bridge always gets one)")
        if location := response.getheader("Location"):
            raise StreamError(f"it redirects to {location!r} (give that site as --server)")
        if response.status != HTTPStatus.OK:
            raise StreamError(f"it answers with status {response.status}")
        if response.headers.get_content_type() != "text/event-stream":
            raise StreamError("its answer is no event stream (is --server an Afterglow site?)")


def read_events(response: HTTPResponse) -> Iterator[bytes]:
    """Yields the data of each unnamed event. An incomplete last event is dropped."""
    data, name = b"", b""
    while line := response.readline(MAX_EVENT_BYTES + 1):
        if len(data) + len(line) > MAX_EVENT_BYTES:
            raise StreamError(f"it sent an event of over {MAX_EVENT_BYTES:,} bytes")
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
    """Parses one event's JSON. Raises `StreamError` if it is malformed."""
    try:
        event = json.loads(data)
        frames = [
            (_parse_time(frame["at_ms"]), _parse_rows(frame["rows"])) for frame in event["frames"]
        ]
        frames.sort(key=lambda frame: frame[0])
        colours = _parse_colours(event.get("colours"))
        scenes = parse_scenes(event.get("scenes", []))
        return Schedule(received, _parse_time(event["now_ms"]), frames, colours, scenes)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise StreamError(
            "it sent an event that is not {now_ms, frames: [{at_ms, rows}], colours, scenes}"
        ) from error


def _parse_time(ms: float) -> float:
    if not abs(ms) < MAX_TIME_MS:
        raise ValueError(ms)
    return ms / 1000


def _parse_colours(texts: list[str] | None) -> Colours:
    if texts is None:
        return ALL_AMBER
    if len(texts) != WINDOWS:
        raise ValueError(texts)
    return tuple(map(parse_colour, texts))


def _parse_rows(numbers: list[int]) -> Rows:
    top, middle, bottom = bytes(list(numbers))
    return top, middle, bottom
