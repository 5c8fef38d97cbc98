"""Statements on the move path: compiled once, and run on the driver itself."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect


class Prepared:
    """Every value must be a `bindparam`, of a type that both drivers take unchanged."""

    def __init__(self, statement: ClauseElement, written_for: Any = None) -> None:
        """`written_for` is the dialect class of a statement whose SQL suits both databases."""
        self._statement = statement
        self._written_for = written_for
        self._compiled: dict[str, str] = {}

    def sql(self, dialect: Dialect) -> str:
        if dialect.name not in self._compiled:
            writer = dialect
            if self._written_for and self._written_for.name != dialect.name:
                writer = self._written_for(paramstyle=dialect.paramstyle)
                writer.bind_typing = dialect.bind_typing
            self._compiled[dialect.name] = str(self._statement.compile(dialect=writer))
        return self._compiled[dialect.name]

    def run(self, tx: Connection, values: Mapping[str, object]) -> Any:
        """Returns the driver's cursor."""
        return driver_of(tx).execute(self.sql(tx.dialect), values)


def driver_of(connection: Connection) -> Any:
    return connection.connection.driver_connection
