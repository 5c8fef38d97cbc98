"""Server-sent events, within the limits on open streams."""

import socket
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from flask import Flask, Response, current_app, request

from app.core import limits
from app.core.problems import Problem
from app.core.site import Site, current_site
from app.db.database import StorageUnavailable
from app.models.types import to_json
from app.rules.messages import Message
from app.web.api import EVENT_STREAM
from app.web.context import client_address

HEARTBEAT = b":\n\n"
HEARTBEAT_MS = 5_000
POLL_HEADER = "Afterglow-Poll"
"""Ends a stream after its first event, for a client behind something that buffers answers."""
_open_streams: Counter[str] = Counter()
_spare_streams: Counter[int] = Counter()


class Snapshot(NamedTuple):
    """How the subject of a stream stands now."""

    version: object
    """An event is sent whenever this differs from the last snapshot's."""
    document: Callable[[], object]
    """Builds the event's data."""
    next_change_ms: int | None = None
    """When the subject will change by itself, by the server's clock."""


def event_stream(topic: str, take_snapshot: Callable[[], Snapshot | None]) -> Response:
    """Streams a document now and after each change, until `take_snapshot` returns None.

    `take_snapshot` runs after the request has ended, so it cannot use `current_user`. For a topic
    with many watchers, use `app.web.feeds`.
    """
    proxy: Any = current_app
    connection = request.environ.get("gunicorn.socket")
    return stream_response(_events(proxy._get_current_object(), topic, take_snapshot, connection))


def stream_response(
    events: Iterator[bytes], reserved: bool = False, host_id: int | None = None
) -> Response:
    """Answers with `events`, unless too many streams are open and this one is not `reserved`.

    Anybody can host a room, so its host may go only a little over the limits.
    """
    counts: list[tuple[Counter[Any], object]] = [(_open_streams, client_address())]
    if not reserved and (refusal := _refusal(client_address())):
        if (
            host_id is None
            or _spare_streams[host_id] >= limits.SPARE_STREAMS_PER_HOST
            or _spare_streams.total() >= limits.SPARE_STREAMS_PER_WORKER
        ):
            raise refusal
        counts.append((_spare_streams, host_id))

    gauge = current_site.metrics.streams

    def release() -> None:
        gauge.dec()
        for counter, key in counts:
            counter[key] -= 1
            if not counter[key]:
                del counter[key]

    gauge.inc()
    for counter, key in counts:
        counter[key] += 1
    if POLL_HEADER in request.headers:
        events = _first_event(events)
    response = Response(events, mimetype=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(release)
    return response


def _first_event(events: Iterator[bytes]) -> Iterator[bytes]:
    try:
        yield from islice(events, 1)
    finally:
        if isinstance(events, Generator):
            events.close()


def _refusal(address: str) -> Problem | None:
    """Returns the error for one more stream from `address`, if a limit is reached."""
    throttle = current_site.throttle
    if throttle.is_reached(limits.MAX_STREAMS_PER_ADDRESS, _open_streams[address]):
        detail = Message("Too many streams are open from this address.")
        return Problem(429, "too_many_streams", detail, retry_after=5)
    if throttle.is_reached(limits.MAX_STREAMS_PER_WORKER, _open_streams.total()):
        return Problem(503, "streams_full", Message("All streams are taken."), retry_after=5)
    return None


def wait_seconds(snapshot: Snapshot, now_ms: int) -> float:
    """Returns how long to wait for a change before taking the next snapshot anyway."""
    if snapshot.next_change_ms is None:
        return HEARTBEAT_MS / 1000
    return min(HEARTBEAT_MS, max(10, snapshot.next_change_ms - now_ms)) / 1000


def _has_hung_up(connection: Any) -> bool:
    """Says whether the client has closed the connection, which a write would only show later."""
    if connection is None:
        return False
    connection.settimeout(0)
    try:
        return not connection.recv(1, socket.MSG_PEEK)
    except ConnectionError:
        return True
    except (OSError, ValueError):  # There is nothing to read, or it is TLS, which cannot peek.
        return False
    finally:
        connection.settimeout(None)


def _events(
    app: Flask, topic: str, take_snapshot: Callable[[], Snapshot | None], connection: Any
) -> Iterator[bytes]:
    site: Site = app.extensions["afterglow"]
    sent_version: object = None
    # On an error the stream ends, and the client connects again.
    with suppress(StorageUnavailable, Problem), site.pubsub.subscribe(topic) as changed:
        # Taking a snapshot counts as being there, and may start a rematch.
        while not site.pubsub.closed and not _has_hung_up(connection):
            changed.clear()
            with app.app_context():
                if (snapshot := take_snapshot()) is None:
                    return
                data = to_json(snapshot.document()) if snapshot.version != sent_version else None
            yield HEARTBEAT if data is None else f"data: {data}\n\n".encode()
            sent_version = snapshot.version
            if not site.pubsub.closed:
                changed.wait(wait_seconds(snapshot, site.clock()))
