"""An app's database: it runs write transactions, and reports outages."""

import logging
import re
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from flask.globals import app_ctx
from gevent import monkey
from sqlalchemy import Connection, Engine, event, exc

from app.db.batching import StatementBatcher
from app.db.engine import configure_connections, driver_connection
from app.db.group_writer import GroupWriter

T = TypeVar("T")
log = logging.getLogger(__name__)

READ_ONLY_SQL = re.compile(r"[\s(]*(SELECT|PRAGMA|SHOW|EXPLAIN|WITH)\b", re.IGNORECASE)
CHANGES_ROWS = re.compile(r"\b(INSERT\s+INTO|DELETE\s+FROM|UPDATE\s+\S+\s+SET)\b", re.IGNORECASE)

_app_context: Callable[[], Any] = app_ctx._get_current_object  # type: ignore[attr-defined]
write_connection: ContextVar[Connection | None] = ContextVar("write_connection", default=None)
"""The connection of the transaction that this code runs in, if it runs in one."""


class StorageUnavailable(Exception):
    """The database is full, locked or out of reach. Trying again later may work."""


class WriteOutsideTransaction(RuntimeError):
    """Code tried to write without `@transactional`, so its change could not be rolled back."""

    def __init__(self) -> None:
        super().__init__("Write to the database only in a function marked @transactional.")


class Database:
    def __init__(self, engine: Engine, on_outage: Callable[[], None]) -> None:
        self.engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        self._on_outage = on_outage
        self._write = GroupWriter(engine).submit if self.is_sqlite else self._write_alone
        self._idle_readers: list[Any] = []
        self._batchers: dict[str, StatementBatcher] = {}
        driver = engine.dialect.loaded_dbapi
        self.outage_errors: tuple[type[Exception], ...] = (
            driver.OperationalError,
            driver.InterfaceError,
            exc.OperationalError,
            exc.InterfaceError,
            exc.TimeoutError,
        )
        configure_connections(engine)
        if not self.is_sqlite and monkey.is_module_patched("select"):
            from app.db.postgres import guard_connections  # Only such a site has psycopg.

            guard_connections(engine)
        event.listen(engine, "before_cursor_execute", _refuse_stray_write)

    def write(self, job: Callable[[Connection], T]) -> T:
        """Runs `job` as one transaction, and returns once that is durable."""
        try:
            result: T = self._write(job)
        except self.outage_errors as error:
            raise self.report_outage(error) from error
        return result

    def write_in_batch(self, sql: str, item: dict[str, Any]) -> bool:
        """Runs a statement once for all requests that wait for it: see `StatementBatcher`."""
        if sql not in self._batchers:
            self._batchers[sql] = StatementBatcher(lambda items: self.fetch(sql, {"items": items}))
        return bool(self._batchers[sql].submit(item))

    def fetch(self, sql: str, values: object) -> list[tuple[Any, ...]]:
        """Runs one statement on the driver, in autocommit, and returns its rows."""
        try:
            pooled = self._check_out()
            try:
                return list(pooled.driver_connection.execute(sql, values))
            finally:
                # The pool costs more than a SQLite query, and has no limit to enforce there.
                if self.is_sqlite:
                    self._idle_readers.append(pooled)
                else:
                    pooled.close()
        except self.outage_errors as error:
            raise self.report_outage(error) from error

    def close(self) -> None:
        while self._idle_readers:
            self._idle_readers.pop().close()
        self.engine.dispose()

    def report_outage(self, error: Exception) -> StorageUnavailable:
        """Logs one of `outage_errors`, and returns the error to raise in its place."""
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        log.warning("storage unavailable: %s", cause)
        if not self.is_sqlite and not isinstance(error, exc.TimeoutError):
            self.engine.dispose()  # After a restart every pooled connection is dead.
        self._on_outage()
        return StorageUnavailable(cause)

    def _check_out(self) -> Any:
        try:
            return self._idle_readers.pop()
        except IndexError:
            return self.engine.raw_connection()

    def _write_alone(self, job: Callable[[Connection], Any]) -> Any:
        with self.engine.connect() as connection, driver_connection(connection).transaction():
            return job(connection)


def current_extension() -> Any:
    """Returns the current app's `Site`, at half the cost of going through `current_app`."""
    return _app_context().app.extensions["afterglow"]


def current_database() -> Database:
    database: Database = current_extension().database
    return database


def _refuse_stray_write(connection: Connection, _cursor: object, sql: str, *_: object) -> None:
    if connection is not write_connection.get() and (
        not READ_ONLY_SQL.match(sql) or CHANGES_ROWS.search(sql)
    ):
        raise WriteOutsideTransaction
