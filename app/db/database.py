"""An app's database: its engine's set-up, and what counts as an outage."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flask import current_app
from gevent import monkey
from sqlalchemy import Connection, Engine, QueuePool, event, exc
from sqlalchemy.engine import ExceptionContext

from app.db import sqlite
from app.db.engine import configure_connections, driver_connection

log = logging.getLogger(__name__)

MAX_POOL_WAITS = 5

_current_app: Callable[[], Any] = current_app._get_current_object  # type: ignore[attr-defined]


class StorageUnavailable(Exception):
    """The database is full, locked, read-only or out of reach. Trying again later may work."""


class Pool(QueuePool):
    """Waits on while a crowd takes its turns, and reports an outage when nobody gets one."""

    _checkouts = 0

    def connect(self) -> Any:
        waits = 0
        while True:
            before, waits = self._checkouts, waits + 1
            try:
                connection = super().connect()
            except exc.TimeoutError as error:
                if self._checkouts == before or waits == MAX_POOL_WAITS:
                    raise current_database().report_outage(error) from error
            else:
                self._checkouts += 1
                return connection


class Database:
    """Makes an engine raise `StorageUnavailable` in an outage, and take SQLite's write lock."""

    def __init__(self, engine: Engine, on_outage: Callable[[], None]) -> None:
        self.engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        self._on_outage = on_outage
        configure_connections(engine)
        event.listen(engine, "handle_error", self._translate_error)
        if self.is_sqlite:
            self.is_outage = sqlite.is_outage
            event.listen(engine, "before_cursor_execute", self._lock_before_writing)
        else:
            from app.db import postgres  # Only such a site has psycopg.

            self.is_outage = postgres.is_outage
            event.listen(engine, "begin", _leave_autocommit)
            if monkey.is_module_patched("select"):
                postgres.guard_connections(engine)

    @contextmanager
    def reporting_outages(self) -> Iterator[None]:
        """Turns an outage into `StorageUnavailable`, for code that uses the driver itself."""
        try:
            yield
        except Exception as error:
            self.raise_if_outage(error)
            raise

    def raise_if_outage(self, error: BaseException) -> None:
        if self.is_outage(error):
            raise self.report_outage(error) from error

    def report_outage(self, error: BaseException) -> StorageUnavailable:
        """Logs an outage, and returns the error to raise in its place."""
        cause = str(error).strip().partition("\n")[0]
        log.warning("storage unavailable: %s", cause)
        if not self.is_sqlite and not isinstance(error, exc.TimeoutError):
            self.engine.dispose()  # After a restart or a failover no pooled connection is of use.
        self._on_outage()
        return StorageUnavailable(cause)

    def _translate_error(self, context: ExceptionContext) -> Exception | None:
        error = context.original_exception
        return self.report_outage(error) if self.is_outage(error) else None

    def _lock_before_writing(
        self, connection: Connection, _cursor: object, _sql: str, _values: object, run: Any, *_: Any
    ) -> None:
        """Counts all but a `select()` as a write. Text is a read if it names its `columns()`."""
        if not (run and run.compiled and run.compiled.statement.is_select):
            with self.reporting_outages():
                driver_connection(connection).begin_writing()


def _leave_autocommit(connection: Connection) -> None:
    """Undoes what `app.db.fast` does to the pool's connections."""
    if (driver := driver_connection(connection)).autocommit:
        driver.autocommit = False


def current_extension(name: str = "afterglow") -> Any:
    """Returns an extension, by default the `Site`. Every move asks often, so it skips the proxy."""
    return _current_app().extensions[name]


def current_database() -> Database:
    database: Database = current_extension().database
    return database
