"""Group commit for SQLite: all waiting writes share one transaction, and so one flush to disk.

Each caller still waits until its own write is durable, and fails alone if its job raises.
"""

import sqlite3
import threading
import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError

from app.db.engine import driver_connection
from app.db.threads import RealThread

GATHER_SECONDS = 0.001
LOCK_WAIT_SECONDS = 3.0


class PendingWrite:
    """A job that waits for its transaction, and then its result or error."""

    __slots__ = ("done", "error", "job", "result")

    def __init__(self, job: Callable[[Connection], Any]) -> None:
        self.job = job
        self.result: Any = None
        self.error: Exception | None = None
        self.done = threading.Lock()
        self.done.acquire()


class GroupWriter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._waiting: list[PendingWrite] = []
        self._lock = threading.Lock()
        self._running = False
        self._flusher = RealThread()

    def write(self, job: Callable[[Connection], Any]) -> Any:
        """Runs `job` in the next transaction, and returns its result once that is on disk."""
        pending = PendingWrite(job)
        with self._lock:
            self._waiting.append(pending)
            was_running, self._running = self._running, True
        if not was_running:
            threading.Thread(target=self._drain, daemon=True).start()
        pending.done.acquire()
        if pending.error:
            raise pending.error
        return pending.result

    def _drain(self) -> None:
        while True:
            batch: list[PendingWrite] = []
            try:
                with self._engine.connect() as connection:
                    self._commit(connection, batch)
            except Exception as error:
                batch = batch or self._take()
                for pending in batch:
                    pending.error = error
            for pending in batch:
                pending.done.release()
            # The pause also gives another worker its chance at the lock.
            time.sleep(GATHER_SECONDS)
            with self._lock:
                if not self._waiting:
                    self._running = False
                    return

    def _commit(self, connection: Connection, batch: list[PendingWrite]) -> None:
        driver = driver_connection(connection)
        _begin(driver)
        try:
            batch += self._take()
            for pending in batch:
                _run_in_savepoint(connection, driver, pending)
            self._flusher.run(driver.commit)
        finally:
            driver.rollback()

    def _take(self) -> list[PendingWrite]:
        with self._lock:
            taken, self._waiting = self._waiting, []
        return taken


def _begin(driver: sqlite3.Connection) -> None:
    # SQLite's own busy handler would sleep in C, and freeze the whole worker.
    give_up_at = time.monotonic() + LOCK_WAIT_SECONDS
    (timeout_ms,) = driver.execute("PRAGMA busy_timeout").fetchone()
    driver.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                driver.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                locked = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not locked or time.monotonic() > give_up_at:
                    raise
            time.sleep(GATHER_SECONDS)
    finally:
        driver.execute(f"PRAGMA busy_timeout = {timeout_ms}")


def _run_in_savepoint(
    connection: Connection, driver: sqlite3.Connection, pending: PendingWrite
) -> None:
    driver.execute("SAVEPOINT job")
    try:
        pending.result = pending.job(connection)
    except (sqlite3.OperationalError, OperationalError):
        raise  # A full disk may have rolled back the whole transaction.
    except Exception as error:
        pending.error = error
        driver.execute("ROLLBACK TO job")
    driver.execute("RELEASE job")
