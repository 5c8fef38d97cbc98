"""Group commit for SQLite: all waiting jobs share one transaction, and so one flush to disk."""

from contextlib import closing
from typing import Any

from flask import Flask

from app.db.database import Database
from app.db.fast.batching import Batcher, Call
from app.db.sqlite import Connection, group_connection


class GroupWriter(Batcher):
    """Returns each job's result once it is on disk. A job fails alone, unless the storage fails."""

    def __init__(self, app: Flask, database: Database) -> None:
        super().__init__(app)
        self._database = database

    def run_batch(self, batch: list[Call]) -> None:
        database = self._database
        with database.reporting_outages(), closing(database.engine.raw_connection()) as pooled:
            driver: Any = pooled.driver_connection
            driver.begin_writing(skip_queue=True)  # Moves go before a crowd's other writes.
            before = group_connection.set(driver)
            try:
                batch += self.take_waiting()
                for call in batch:
                    _run_in_savepoint(driver, call)
                driver.commit()
            finally:
                group_connection.reset(before)
                driver.rollback()


def _run_in_savepoint(driver: Connection, call: Call) -> None:
    driver.execute("SAVEPOINT job")
    try:
        call.result = call.item()
    except Exception as error:
        if not driver.in_transaction:
            raise  # SQLite has undone the whole group, as it may when the disk is full.
        call.error = error
        driver.execute("ROLLBACK TO job")
    driver.execute("RELEASE job")
