"""Tells subscribers, in every worker and on every host, that a topic has changed.

A message is published inside the transaction that it announces, so it arrives only once that is
stored. PostgreSQL carries it by NOTIFY, and SQLite by a small table that each worker polls.
"""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from flask import Flask
from sqlalchemy import String, bindparam, delete, func, insert, select
from sqlalchemy.orm import Mapped, mapped_column

from app.db.database import Database, StorageUnavailable, current_database
from app.db.fast import Prepared
from app.db.session import Model

log = logging.getLogger(__name__)

POLL_SECONDS = 0.005
BUSY_POLL_SECONDS = 0.0015
"""For a while after each message, so that lamps follow a game closely and an idle site rests."""
BUSY_SECONDS = 2
RETRY_SECONDS = 0.5
MESSAGES_KEPT = 5_000
CHANNEL = "afterglow"


class Message(Model):
    """A published topic, on SQLite."""

    __tablename__ = "notices"

    id: Mapped[int] = mapped_column(primary_key=True)
    topic: Mapped[str] = mapped_column(String(64))


NOTIFY = Prepared(select(func.pg_notify(bindparam("channel"), bindparam("topic"))))
INSERT_MESSAGE = Prepared(insert(Message).values(topic=bindparam("topic")).inline())
DELETE_OLDER = Prepared(delete(Message).where(Message.id <= bindparam("last")))
SELECT_NEWEST = Prepared(select(func.max(Message.id)))
SELECT_NEWER = Prepared(
    select(Message.id, Message.topic).where(Message.id > bindparam("seen")).order_by(Message.id)
)


def publish(topic: str) -> None:
    """Wakes the topic's subscribers once the current transaction is stored."""
    if not current_database().is_sqlite:
        NOTIFY.execute({"channel": CHANNEL, "topic": topic})
        return
    newest = INSERT_MESSAGE.execute({"topic": topic}).lastrowid
    if newest % (MESSAGES_KEPT // 10) == 0:
        DELETE_OLDER.execute({"last": newest - MESSAGES_KEPT})


class PubSub:
    """A worker's subscriptions. Its one listener runs only while there are any."""

    def __init__(self, app: Flask, database: Database) -> None:
        self.closed = False
        self._app = app
        self._database = database
        self._subscribers: defaultdict[str, set[threading.Event]] = defaultdict(set)
        self._lock = threading.Lock()
        self._listening = False

    @contextmanager
    def subscribe(
        self, topic: str, changed: threading.Event | None = None
    ) -> Iterator[threading.Event]:
        """Yields an event that is set when the topic may have changed. Clear it, then read."""
        changed = changed or threading.Event()
        with self._lock:
            self._subscribers[topic].add(changed)
            was_listening, self._listening = self._listening, True
        if not was_listening:
            threading.Thread(target=self._listen, daemon=True).start()
        try:
            yield changed
        finally:
            with self._lock:
                self._subscribers[topic].discard(changed)
                if not self._subscribers[topic]:
                    del self._subscribers[topic]

    def close(self) -> None:
        """Wakes every subscriber for the last time."""
        self.closed = True
        self._wake_all()

    def _listen(self) -> None:
        database = self._database
        while True:
            try:
                with self._app.app_context(), database.reporting_outages():
                    for topics in self._poll() if database.is_sqlite else self._receive():
                        self._wake(topics)
                        if self._stop_if_unused():
                            return
            except StorageUnavailable:
                pass
            except Exception:
                log.exception("the listener failed, and starts again")
            time.sleep(RETRY_SECONDS)
            if self._stop_if_unused():
                return

    def _poll(self) -> Iterator[Iterable[str]]:
        seen = SELECT_NEWEST.fetch({})[0][0] or 0
        self._wake_all()  # For whatever changed before listening began.
        busy_until = 0.0
        while True:
            time.sleep(BUSY_POLL_SECONDS if time.monotonic() < busy_until else POLL_SECONDS)
            rows = SELECT_NEWER.fetch({"seen": seen})
            if rows and rows[0][0] > seen + 1:
                self._wake_all()  # This worker fell behind, and messages were trimmed.
            if rows:
                seen, busy_until = rows[-1][0], time.monotonic() + BUSY_SECONDS
            yield [topic for _, topic in rows]

    def _receive(self) -> Iterator[Iterable[str]]:
        from app.db.postgres import check_writable  # Only such a site has psycopg.

        with closing(self._database.engine.raw_connection()) as pooled:
            driver: Any = pooled.driver_connection
            pooled.detach()  # Its place in the pool goes to requests.
            driver.autocommit = True
            driver.execute(f"LISTEN {CHANNEL}")
            self._wake_all()
            while True:
                topics = [message.payload for message in driver.notifies(timeout=1, stop_after=1)]
                if not topics:
                    check_writable(driver)  # A silent server raises too.
                yield topics

    def _stop_if_unused(self) -> bool:
        with self._lock:
            self._listening = bool(self._subscribers) and not self.closed
            return not self._listening

    def _wake_all(self) -> None:
        self._wake(list(self._subscribers))

    def _wake(self, topics: Iterable[str]) -> None:
        with self._lock:
            woken = [event for topic in topics for event in self._subscribers.get(topic, ())]
        for event in woken:
            event.set()
