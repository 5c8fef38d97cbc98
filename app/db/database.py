"""Reads and writes. Nothing holds a connection between two calls, so streams need none."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, Row, exc

from app.db.engine import open_engine
from app.db.prepared import Prepared, driver_of
from app.db.writer import GroupWriter

T = TypeVar("T")
log = logging.getLogger(__name__)


class StorageUnavailable(Exception):
    """The database is full, locked or out of reach. Trying again later may work."""


class Database:
    def __init__(self, url: str, on_failure: Callable[[], None] = lambda: None) -> None:
        self.engine = open_engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self._on_failure = on_failure
        self._write = GroupWriter(self.engine).write if self.is_sqlite else self._write_alone
        driver = self.engine.dialect.loaded_dbapi
        self.failures: tuple[type[Exception], ...] = (
            driver.OperationalError,
            driver.InterfaceError,
            exc.OperationalError,
            exc.InterfaceError,
            exc.TimeoutError,
        )

    def all(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        try:
            with self.engine.connect() as connection:
                return connection.execute(query).all()
        except self.failures as error:
            raise self._unavailable(error) from error

    def one(self, query: Executable) -> Row[*tuple[Any, ...]] | None:
        return next(iter(self.all(query)), None)

    def scalar(self, query: Executable) -> Any:
        row = self.one(query)
        return row[0] if row else None

    def fetch(self, query: Prepared, values: Mapping[str, object]) -> list[tuple[Any, ...]]:
        try:
            pooled: Any = self.engine.raw_connection()
            try:
                cursor = pooled.driver_connection.execute(query.sql(self.engine.dialect), values)
                return list(cursor)
            finally:
                pooled.close()
        except self.failures as error:
            raise self._unavailable(error) from error

    def write(self, job: Callable[[Connection], T]) -> T:
        """Runs `job` as one transaction, and returns once that is durable.

        An error undoes the job and is raised here. A job must be quick, and use only the
        connection that it is given: it may run outside the request, with other writes waiting.
        """
        try:
            result: T = self._write(job)
        except self.failures as error:
            raise self._unavailable(error) from error
        return result

    def execute(self, statement: Executable) -> int:
        """Writes one statement, and returns how many rows it changed."""
        return self.write(lambda tx: tx.execute(statement).rowcount)

    def close(self) -> None:
        self.engine.dispose()

    def _write_alone(self, job: Callable[[Connection], Any]) -> Any:
        with self.engine.connect() as tx, driver_of(tx).transaction():
            return job(tx)

    def _unavailable(self, error: Exception) -> StorageUnavailable:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        log.warning("storage unavailable: %s", cause)
        if not self.is_sqlite and not isinstance(error, exc.TimeoutError):
            self.engine.dispose()  # After a restart every pooled connection is dead.
        self._on_failure()
        return StorageUnavailable(cause)
