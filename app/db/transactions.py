"""The one way to write."""

import contextvars
import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from sqlalchemy import Connection, Executable
from sqlalchemy.dialects import postgresql, sqlite

from app.db.database import current_database, write_connection
from app.db.session import Base, db

P = ParamSpec("P")
T = TypeVar("T")


def transactional(function: Callable[P, T]) -> Callable[P, T]:
    """Runs a function as one transaction, and returns once that is on disk.

    An error undoes all that the function wrote. Called inside another transaction, it joins that
    one. It must be quick, since on SQLite other requests' writes wait behind it.
    """

    @functools.wraps(function)
    def run_in_transaction(*arguments: P.args, **options: P.kwargs) -> T:
        if write_connection.get() is not None:
            return function(*arguments, **options)
        # The group writer runs the job on its own thread, which has no app context.
        context = contextvars.copy_context()
        job = functools.partial(function, *arguments, **options)
        return current_database().write(lambda connection: context.run(_run, job, connection))

    return run_in_transaction


def _run(job: Callable[[], T], connection: Connection) -> T:
    write_connection.set(connection)
    try:
        result = job()
        if db.session.registry.has():
            db.session.commit()
        return result
    finally:
        if db.session.registry.has():
            db.session.remove()


@transactional
def execute_write(statement: Executable) -> int:
    """Runs one INSERT, UPDATE or DELETE, and returns how many rows it changed."""
    result: Any = db.session.execute(statement, execution_options={"preserve_rowcount": True})
    return int(result.rowcount)


def upsert(model: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """Returns an INSERT that can say what happens on a conflict."""
    return sqlite.insert(model) if current_database().is_sqlite else postgresql.insert(model)
