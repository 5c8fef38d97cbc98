"""Runs SQL on the driver itself, and lets concurrent requests share a commit."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask

from app.db.database import Database, current_extension
from app.db.fast.batching import StatementBatcher
from app.db.fast.group_writer import GroupWriter
from app.db.session import release_connection, session_in_use
from app.db.sqlite import group_connection
from app.db.transactions import transactional

T = TypeVar("T")


class FastPath:
    """An app's batchers, and the connections that it keeps for reading SQLite."""

    def __init__(self, app: Flask, database: Database) -> None:
        self.database = database
        self.group_writer = GroupWriter(app, database)
        self._app = app
        self._batchers: dict[str, StatementBatcher] = {}
        self._idle_readers: list[Any] = []

    def fetch(self, sql: str, values: object) -> list[tuple[Any, ...]]:
        """Runs one statement in autocommit, and returns its rows."""
        try:
            if self.database.is_sqlite:
                return self._fetch_from_sqlite(sql, values)
            return self._fetch_from_postgres(sql, values)
        except Exception as error:
            self.database.raise_if_outage(error)
            raise

    def write_in_batch(self, sql: str, item: dict[str, Any]) -> bool:
        """Runs a statement once for all requests that wait for it: see `StatementBatcher`."""
        if sql not in self._batchers:
            self._batchers[sql] = StatementBatcher(
                self._app, lambda items: self.fetch(sql, {"items": items})
            )
        return bool(self._batchers[sql].submit(item))

    def close(self) -> None:
        while self._idle_readers:
            self._idle_readers.pop().close()

    def _fetch_from_sqlite(self, sql: str, values: object) -> list[tuple[Any, ...]]:
        # The pool costs more than the query, and has no limit to enforce here.
        try:
            pooled = self._idle_readers.pop()
        except IndexError:
            pooled = self.database.engine.raw_connection()
        try:
            return list(pooled.driver_connection.execute(sql, values))
        finally:
            self._idle_readers.append(pooled)

    def _fetch_from_postgres(self, sql: str, values: object) -> list[tuple[Any, ...]]:
        pooled: Any = self.database.engine.raw_connection()
        try:
            driver = pooled.driver_connection
            if not driver.autocommit:
                driver.autocommit = True  # BEGIN and COMMIT would each be a round trip.
            return list(driver.execute(sql, values))
        finally:
            pooled.close()


def current_fast_path() -> FastPath:
    path: FastPath = current_extension().fast_path
    return path


def is_in_transaction() -> bool:
    """Says whether this code runs inside `@transactional` or `group_commit`."""
    session = session_in_use()
    return bool(session and session.info.get("transactional")) or bool(group_connection.get())


def group_commit(job: Callable[[], T]) -> T:
    """Runs a job as `@transactional` would, but on SQLite in one commit with other requests' jobs.

    The job runs outside the request, and may write only through `Prepared` statements.
    """
    path = current_fast_path()
    if not path.database.is_sqlite or is_in_transaction():
        return transactional(job)()
    release_connection()
    result: T = path.group_writer.submit(job)
    return result
