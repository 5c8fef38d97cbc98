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

from app.db.prepared import driver_of
from app.db.threads import RealThread

GATHER_SECONDS = 0.001
LOCK_WAIT_SECONDS = 3.0


class Ticket:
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
        self._waiting: list[Ticket] = []
        self._guard = threading.Lock()
        self._running = False
        self._flusher = RealThread()

    def write(self, job: Callable[[Connection], Any]) -> Any:
        ticket = Ticket(job)
        with self._guard:
            self._waiting.append(ticket)
            was_running, self._running = self._running, True
        if not was_running:
            threading.Thread(target=self._drain, daemon=True).start()
        ticket.done.acquire()
        if ticket.error:
            raise ticket.error
        return ticket.result

    def _drain(self) -> None:
        while True:
            batch: list[Ticket] = []
            try:
                with self._engine.connect() as tx:
                    self._commit(tx, batch)
            except Exception as error:
                batch = batch or self._take()
                for ticket in batch:
                    ticket.error = error
            for ticket in batch:
                ticket.done.release()
            # The pause also gives another worker its chance at the lock.
            time.sleep(GATHER_SECONDS)
            with self._guard:
                if not self._waiting:
                    self._running = False
                    return

    def _commit(self, tx: Connection, batch: list[Ticket]) -> None:
        driver = driver_of(tx)
        _begin(driver)
        try:
            batch += self._take()
            for ticket in batch:
                _run_alone(tx, driver, ticket)
            self._flusher.run(driver.commit)
        finally:
            driver.rollback()

    def _take(self) -> list[Ticket]:
        with self._guard:
            taken, self._waiting = self._waiting, []
        return taken


def _begin(driver: sqlite3.Connection) -> None:
    # SQLite's own busy handler would sleep in C, and freeze the whole worker.
    give_up_at = time.monotonic() + LOCK_WAIT_SECONDS
    (patience_ms,) = driver.execute("PRAGMA busy_timeout").fetchone()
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
        driver.execute(f"PRAGMA busy_timeout = {patience_ms}")


def _run_alone(tx: Connection, driver: sqlite3.Connection, ticket: Ticket) -> None:
    driver.execute("SAVEPOINT job")
    try:
        ticket.result = ticket.job(tx)
    except (sqlite3.OperationalError, OperationalError):
        raise  # A full disk may have rolled back the whole transaction.
    except Exception as error:
        ticket.error = error
        driver.execute("ROLLBACK TO job")
    driver.execute("RELEASE job")
