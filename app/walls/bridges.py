"""Whether a bridge follows a wall. Its stream keeps a time fresh that every worker can read."""

import socket
import threading
from contextlib import suppress
from typing import Any

from flask import Response, current_app, request
from sqlalchemy import update

from app.core.site import now_ms
from app.db import execute_write
from app.db.database import StorageUnavailable
from app.models import Wall
from app.walls import registry

SEEN_EVERY_MS = 5_000
GONE_AFTER_MS = 15_000


def is_connected(wall: Wall) -> bool:
    return wall.bridge_seen_ms is not None and now_ms() - wall.bridge_seen_ms < GONE_AFTER_MS


def track(wall: Wall, stream: Response) -> None:
    """Counts a bridge as connected until `stream` is closed."""
    proxy: Any = current_app
    app, closed = proxy._get_current_object(), threading.Event()

    def keep_fresh() -> None:
        # On a thread of its own, so that no step waits for this write.
        while True:
            with suppress(StorageUnavailable), app.app_context():
                _mark_seen(wall.id)
            if closed.wait(SEEN_EVERY_MS / 1000):
                return

    _notice_silent_peer(request.environ.get("gunicorn.socket"))
    stream.call_on_close(closed.set)
    threading.Thread(target=keep_fresh, daemon=True).start()


def _mark_seen(wall_id: int) -> None:
    wall = registry.find_wall(wall_id)
    # However many streams claim to be bridges, they cost one write in a while.
    if wall and now_ms() - (wall.bridge_seen_ms or 0) >= SEEN_EVERY_MS // 2:
        execute_write(update(Wall).filter_by(id=wall_id).values(bridge_seen_ms=now_ms()))


def _notice_silent_peer(connection: Any) -> None:
    """A bridge that loses power closes nothing, and Linux would resend to it for 15 minutes."""
    if connection is not None and hasattr(socket, "TCP_USER_TIMEOUT"):
        with suppress(OSError):  # It is a Unix socket.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, GONE_AFTER_MS)
