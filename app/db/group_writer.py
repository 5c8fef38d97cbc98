"""Group commit for SQLite: all waiting writes share one transaction, and so one flush to disk.

Each caller still waits until its own write is durable, and fails alone if its job raises.
"""

import sqlite3
import time

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError

from app.db.batching import GATHER_SECONDS, Batcher, Call
from app.db.engine import driver_connection
from app.db.threads import RealThread

LOCK_WAIT_SECONDS = 3.0


class GroupWriter(Batcher):
    """Takes jobs that are functions of a connection, and returns once their commit is on disk."""

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine = engine
        self._flusher = RealThread()

    def run_batch(self, batch: list[Call]) -> None:
        with self._engine.connect() as connection:
            driver = driver_connection(connection)
            _begin(driver)
            try:
                batch += self.take_waiting()
                for call in batch:
                    _run_in_savepoint(connection, driver, call)
                self._flusher.run(driver.commit)
            finally:
                driver.rollback()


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


def _run_in_savepoint(connection: Connection, driver: sqlite3.Connection, call: Call) -> None:
    driver.execute("SAVEPOINT job")
    try:
        call.result = call.item(connection)
    except (sqlite3.OperationalError, OperationalError):
        raise  # A full disk may have rolled back the whole transaction.
    except Exception as error:
        call.error = error
        driver.execute("ROLLBACK TO job")
    driver.execute("RELEASE job")
