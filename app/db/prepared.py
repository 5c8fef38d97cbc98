"""Statements on the move path: compiled once, and run on the driver itself."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect


class Prepared:
    """Every value must be a `bindparam`, of a type that both drivers take unchanged."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, str] = {}

    def sql(self, dialect: Dialect) -> str:
        if dialect.name not in self._compiled:
            self._compiled[dialect.name] = str(self._statement.compile(dialect=dialect))
        return self._compiled[dialect.name]

    def run(self, tx: Connection, values: Mapping[str, object]) -> Any:
        """Returns the driver's cursor."""
        return driver_of(tx).execute(self.sql(tx.dialect), values)


def driver_of(connection: Connection) -> Any:
    return connection.connection.driver_connection
