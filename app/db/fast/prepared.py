"""Statements that are compiled once, and run on the driver itself."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ClauseElement, Dialect

from app.db.engine import driver_connection
from app.db.fast.path import current_fast_path, is_in_transaction
from app.db.session import db, release_connection, session_in_use
from app.db.sqlite import group_connection


class Prepared:
    """A statement whose values are all `bindparam`s, of types that both drivers take unchanged."""

    def __init__(self, statement: ClauseElement, written_for: Any = None) -> None:
        """`written_for` is the dialect class of a statement whose SQL suits both databases."""
        self._statement = statement
        self._written_for = written_for
        self._compiled: dict[str, str] = {}

    def sql(self, dialect: Dialect) -> str:
        if dialect.name not in self._compiled:
            compiler = dialect
            if self._written_for and self._written_for.name != dialect.name:
                compiler = self._written_for(paramstyle=dialect.paramstyle)
                compiler.bind_typing = dialect.bind_typing
            self._compiled[dialect.name] = str(self._statement.compile(dialect=compiler))
        return self._compiled[dialect.name]

    def fetch(self, values: Mapping[str, object]) -> list[tuple[Any, ...]]:
        """Runs a SELECT, in the current transaction if there is one."""
        # Requests that each held one connection and waited for a second could drain the pool.
        if group_connection.get() or session_in_use():
            return list(self._run(values, is_write=False))
        path = current_fast_path()
        return path.fetch(self.sql(path.database.engine.dialect), values)

    def execute(self, values: Mapping[str, object]) -> Any:
        """Writes in the session's transaction or the group's, and returns the driver's cursor."""
        return self._run(values, is_write=True)

    def write_in_batch(self, item: dict[str, Any]) -> bool:
        """Writes an item in one statement with other requests', and says whether it was taken."""
        assert not is_in_transaction(), "A batch is a transaction of its own."
        release_connection()
        path = current_fast_path()
        return path.write_in_batch(self.sql(path.database.engine.dialect), item)

    def _run(self, values: Mapping[str, object], is_write: bool) -> Any:
        database = current_fast_path().database
        try:
            if (driver := group_connection.get()) is None:
                db.session.flush()
                driver = driver_connection(db.session.connection())
                if is_write and database.is_sqlite:
                    driver.begin_writing()
            return driver.execute(self.sql(database.engine.dialect), values)
        except Exception as error:
            database.raise_if_outage(error)
            raise
