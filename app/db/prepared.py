"""Statements for the move path and for streams: compiled once, and run on the driver itself."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ClauseElement, Dialect

from app.db.database import WriteOutsideTransaction, current_database, write_connection
from app.db.engine import driver_connection
from app.db.session import db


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
        if write_connection.get() is not None:
            return list(self.execute(values))
        database = current_database()
        return database.fetch(self.sql(database.engine.dialect), values)

    def write_in_batch(self, item: dict[str, Any]) -> bool:
        """Writes an item in one statement with other requests', and says whether it was taken."""
        assert write_connection.get() is None, "A batch is a transaction of its own."
        database = current_database()
        return database.write_in_batch(self.sql(database.engine.dialect), item)

    def execute(self, values: Mapping[str, object]) -> Any:
        """Runs the statement in the current transaction, and returns the driver's cursor."""
        connection = write_connection.get()
        if connection is None:
            raise WriteOutsideTransaction
        if db.session.registry.has():
            db.session.flush()
        return driver_connection(connection).execute(self.sql(connection.dialect), values)
