"""Server-sent events, within the limits on open streams."""

import socket
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Flask, Response, current_app, request

from app.core import limits
from app.core.problems import Problem
from app.core.site import Site, current_site
from app.db.database import StorageUnavailable
from app.models.types import to_json
from app.web.api import EVENT_STREAM
from app.web.context import client_address

HEARTBEAT_MS = 5_000
_open_streams: Counter[str] = Counter()


class Snapshot(NamedTuple):
    """How the subject of a stream stands now."""

    version: object
    """An event is sent whenever this differs from the last snapshot's."""
    document: Callable[[], object]
    """Builds the event's data."""
    next_change_ms: int | None = None
    """When the subject will change by itself, by the server's clock."""


def event_stream(
    topic: str, take_snapshot: Callable[[], Snapshot | None], reserved: bool = False
) -> Response:
    """Streams a document now and after each change, until `take_snapshot` returns None.

    `take_snapshot` runs after the request has ended, so it cannot use `current_user`. A `reserved`
    stream is never refused.
    """
    address = client_address()
    if current_site.settings.rate_limits and not reserved:
        if _open_streams[address] >= limits.MAX_STREAMS_PER_ADDRESS:
            detail = "Too many streams are open from this address."
            raise Problem(429, "too_many_streams", detail, retry_after=5)
        if _open_streams.total() >= limits.MAX_STREAMS_PER_WORKER:
            raise Problem(503, "streams_full", "All streams are taken.", retry_after=5)

    def release() -> None:
        _open_streams[address] -= 1
        if not _open_streams[address]:
            del _open_streams[address]

    _open_streams[address] += 1
    proxy: Any = current_app
    connection = request.environ.get("gunicorn.socket")
    events = _events(proxy._get_current_object(), topic, take_snapshot, connection)
    response = Response(events, mimetype=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(release)
    return response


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
) -> Iterator[str]:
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
                is_new = snapshot.version != sent_version
                event = f"data: {to_json(snapshot.document())}\n\n" if is_new else ":\n\n"
            yield event
            sent_version = snapshot.version
            wait_ms = HEARTBEAT_MS
            if snapshot.next_change_ms is not None:
                wait_ms = min(wait_ms, max(10, snapshot.next_change_ms - site.clock()))
            if not site.pubsub.closed:
                changed.wait(wait_ms / 1000)
