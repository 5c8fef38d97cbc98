"""Tells watchers, in every worker and on every host, that a topic has changed.

A notice is sent inside the write that it announces, so it arrives only once that is stored.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Column, Connection, Integer, String, Table, bindparam, func, select

from app.db.database import Database, StorageUnavailable
from app.db.prepared import Prepared, driver_of
from app.db.schema import metadata

POLL_SECONDS = 0.005
RETRY_SECONDS = 0.5
KEPT_NOTICES = 5_000
CHANNEL = "afterglow"

# SQLite's stand-in for NOTIFY. Reading new rows costs the same for 1 watcher as for 1,000.
notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("topic", String(64), nullable=False),
)
APPEND = Prepared(notices.insert().values(topic=bindparam("topic")).inline())
NEWER = Prepared(select(notices).where(notices.c.id > bindparam("seen")).order_by(notices.c.id))


def notify(tx: Connection, topic: str) -> None:
    if tx.dialect.name != "sqlite":
        driver_of(tx).execute("SELECT pg_notify(%s, %s)", (CHANNEL, topic))
        return
    newest = APPEND.run(tx, {"topic": topic}).lastrowid
    if newest % (KEPT_NOTICES // 10) == 0:
        tx.execute(notices.delete().where(notices.c.id <= newest - KEPT_NOTICES))


class Notices:
    """One listener a worker, which runs only while somebody watches."""

    def __init__(self, db: Database) -> None:
        self.closed = False
        self._db = db
        self._watchers: defaultdict[str, set[threading.Event]] = defaultdict(set)
        self._guard = threading.Lock()
        self._listening = False

    @contextmanager
    def watch(self, topic: str) -> Iterator[threading.Event]:
        """An event that is set when the topic may have changed. Clear it, then read."""
        changed = threading.Event()
        with self._guard:
            self._watchers[topic].add(changed)
            was_listening, self._listening = self._listening, True
        if not was_listening:
            threading.Thread(target=self._listen, daemon=True).start()
        try:
            yield changed
        finally:
            with self._guard:
                self._watchers[topic].discard(changed)
                if not self._watchers[topic]:
                    del self._watchers[topic]

    def close(self) -> None:
        """Wakes every watcher for the last time."""
        self.closed = True
        self._wake_all()

    def _listen(self) -> None:
        while True:
            with suppress(StorageUnavailable, *self._db.failures):
                for topics in self._poll() if self._db.is_sqlite else self._receive():
                    self._wake(topics)
                    if self._retire():
                        return
            time.sleep(RETRY_SECONDS)
            if self._retire():
                return

    def _poll(self) -> Iterator[Iterable[str]]:
        seen = self._db.scalar(select(func.max(notices.c.id))) or 0
        self._wake_all()  # Whatever changed before listening began.
        while True:
            time.sleep(POLL_SECONDS)
            rows = self._db.fetch(NEWER, {"seen": seen})
            if rows and rows[0][0] > seen + 1:
                self._wake_all()  # This worker fell behind, and notices were trimmed.
            seen = rows[-1][0] if rows else seen
            yield [topic for _, topic in rows]

    def _receive(self) -> Iterator[Iterable[str]]:
        with self._db.engine.connect() as connection:
            driver = driver_of(connection)
            connection.detach()  # Its place in the pool goes to requests.
            driver.execute(f"LISTEN {CHANNEL}")
            self._wake_all()
            while True:
                yield [notice.payload for notice in driver.notifies(timeout=1, stop_after=1)]

    def _retire(self) -> bool:
        with self._guard:
            self._listening = bool(self._watchers) and not self.closed
            return not self._listening

    def _wake_all(self) -> None:
        self._wake(list(self._watchers))

    def _wake(self, topics: Iterable[str]) -> None:
        with self._guard:
            woken = [event for topic in topics for event in self._watchers.get(topic, ())]
        for event in woken:
            event.set()
