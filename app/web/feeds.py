"""Streams that many people watch at once. A worker builds each event once, for all of them."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from flask import Flask, Response, current_app

from app.core.problems import Problem
from app.core.site import Site
from app.db.database import StorageUnavailable
from app.web.streams import HEARTBEAT, HEARTBEAT_MS, Snapshot, stream_response, wait_seconds

log = logging.getLogger(__name__)

WATCHERS_PER_TURN = 20
PAUSE_SECONDS = 0.001
_lock = threading.Lock()


class Feed:
    """Follows one topic on a thread of its own, for as long as it has watchers.

    A watcher that falls behind skips to the newest document.
    """

    def __init__(
        self, app: Flask, topic: str, take_snapshot: Callable[[], Snapshot | None], gap_ms: int
    ) -> None:
        self.document: Any = None
        self.has_ended = False
        self._app, self._topic = app, topic
        self._site: Site = app.extensions["afterglow"]
        self._take_snapshot, self._gap_seconds = take_snapshot, gap_ms / 1000
        self._version: object = None
        self._changed = threading.Event()
        self._watchers: set[threading.Event] = set()
        self._reserved: set[threading.Event] = set()
        self._newcomers: list[threading.Event] = []
        self._to_wake: dict[threading.Event, None] = {}

    def add(self, watcher: threading.Event, reserved: bool) -> None:
        """Has `watcher` set when there is a new document. Call it with the lock held."""
        self._watchers.add(watcher)
        if reserved:
            self._reserved.add(watcher)
        self._newcomers.append(watcher)
        self._changed.set()

    def remove(self, watcher: threading.Event) -> None:
        with _lock:
            self._watchers.discard(watcher)
            self._reserved.discard(watcher)
            if not self._watchers:
                self._changed.set()

    def run(self) -> None:
        try:
            with self._site.pubsub.subscribe(self._topic, self._changed):
                self._follow()
        except (StorageUnavailable, Problem):
            pass  # The streams end, and their clients connect again.
        except Exception:
            log.exception("the feed of %s failed", self._topic)
        finally:
            with _lock:
                self._end()
                watchers = list(self._watchers)
            for watcher in watchers:
                watcher.set()

    def _follow(self) -> None:
        while self._is_wanted():
            self._changed.clear()
            earliest = time.monotonic() + self._gap_seconds
            if (snapshot := self._refresh()) is None:
                return
            due = time.monotonic() + wait_seconds(snapshot, self._site.clock())
            # A few at a time, so that moves and the next change need not wait for all of them.
            while self._wake_some():
                time.sleep(PAUSE_SECONDS)
                if self._changed.is_set() and time.monotonic() >= earliest:
                    break
            if not self._site.pubsub.closed:
                time.sleep(max(0.0, earliest - time.monotonic()))
                self._changed.wait(max(0.0, due - time.monotonic()))

    def _refresh(self) -> Snapshot | None:
        """Takes a snapshot, and notes which watchers have not had it."""
        with _lock:
            behind, self._newcomers = self._newcomers, []
        with self._app.app_context():
            snapshot = self._take_snapshot()
            is_new = snapshot is not None and snapshot.version != self._version
            if snapshot is not None and is_new:
                self._version, self.document = snapshot.version, snapshot.document()
        with _lock:
            reserved = [each for each in self._reserved if is_new or each in behind]
            self._to_wake |= dict.fromkeys(self._watchers - self._reserved if is_new else behind)
        if snapshot is not None:
            for watcher in reserved:
                watcher.set()
        return snapshot

    def _wake_some(self) -> bool:
        """Wakes those that have waited longest, and says whether any are left."""
        for watcher in list(islice(self._to_wake, WATCHERS_PER_TURN)):
            del self._to_wake[watcher]
            watcher.set()
        return bool(self._to_wake)

    def _is_wanted(self) -> bool:
        with _lock:
            if not self._watchers or self._site.pubsub.closed:
                self._end()
            return not self.has_ended

    def _end(self) -> None:
        if not self.has_ended:
            self.has_ended = True
            del _feeds_of(self._app)[self._topic]


def shared_stream(
    topic: str,
    take_snapshot: Callable[[], Snapshot | None],
    encode: Callable[[Any], str | None],
    reserved: bool = False,
    gap_ms: int = 0,
    host_id: int | None = None,
) -> Response:
    """Streams a topic's document, now and after each change, until `take_snapshot` returns None.

    `take_snapshot` must be the same for every watcher, and is called at most every `gap_ms`.
    `encode` turns its document into this watcher's JSON, or None to send nothing. It runs for
    each watcher outside the app's context, so it must be quick. A `reserved` stream is never
    refused, and is served first. So is that of a room's host, `host_id`, up to a few.
    """
    proxy: Any = current_app
    app: Flask = proxy._get_current_object()

    def events() -> Iterator[bytes]:
        watcher = threading.Event()
        with _lock:
            feed = _feeds_of(app).get(topic)
            if is_first := feed is None:
                feed = _feeds_of(app)[topic] = Feed(app, topic, take_snapshot, gap_ms)
            assert feed is not None
            feed.add(watcher, reserved or host_id is not None)
        if is_first:
            threading.Thread(target=feed.run, daemon=True).start()
        try:
            yield from _watch(feed, watcher, encode)
        finally:
            feed.remove(watcher)

    return stream_response(events(), reserved, host_id)


def _watch(
    feed: Feed, watcher: threading.Event, encode: Callable[[Any], str | None]
) -> Iterator[bytes]:
    sent, heartbeat_at = None, time.monotonic() + HEARTBEAT_MS / 1000
    while not feed.has_ended:
        is_woken = watcher.wait(max(0.0, heartbeat_at - time.monotonic()))
        if is_woken:
            watcher.clear()
        if feed.has_ended:
            return
        data = None
        if is_woken and feed.document is not sent:
            sent = feed.document
            data = encode(sent)
        if data is not None or time.monotonic() >= heartbeat_at:
            heartbeat_at = time.monotonic() + HEARTBEAT_MS / 1000
            yield HEARTBEAT if data is None else f"data: {data}\n\n".encode()


def _feeds_of(app: Flask) -> dict[str, Feed]:
    feeds: dict[str, Feed] = app.extensions.setdefault("afterglow.feeds", {})
    return feeds
