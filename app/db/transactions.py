"""Runs a function as one transaction of `db.session`."""

import functools
import zlib
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from sqlalchemy import Executable, func, select
from sqlalchemy.dialects import postgresql, sqlite

from app.db.database import current_database
from app.db.engine import driver_connection
from app.db.session import Base, db
from app.db.sqlite import group_connection, write_lock_of

P = ParamSpec("P")
T = TypeVar("T")


def transactional(function: Callable[P, T]) -> Callable[P, T]:
    """Runs a function and commits, or rolls back if it raises.

    Called inside another such function, it joins that one's transaction. On SQLite it holds the
    write lock from the start, so what it reads stays true, and it must be quick.
    """

    @functools.wraps(function)
    def run_in_transaction(*arguments: P.args, **options: P.kwargs) -> T:
        if group_connection.get() is not None or db.session.info.get("transactional"):
            return function(*arguments, **options)
        session = db.session()
        session.info["transactional"] = True
        try:
            _lock_for_writing()
            result = function(*arguments, **options)
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            session.info["transactional"] = False
        return result

    return run_in_transaction


def _lock_for_writing() -> None:
    database, session = current_database(), db.session
    if not database.is_sqlite:
        return
    lock = write_lock_of(str(database.engine.url.database))
    if not (lock.is_mine or session.new or session.dirty or session.deleted):
        session.commit()  # A crowd that waits for the lock then holds no connections.
    with database.reporting_outages(), lock:
        driver_connection(session.connection()).begin_writing()


@transactional
def execute_write(statement: Executable) -> int:
    """Runs one INSERT, UPDATE or DELETE, and returns how many rows it changed."""
    result: Any = db.session.execute(statement, execution_options={"preserve_rowcount": True})
    return int(result.rowcount)


def take_lock(name: str) -> None:
    """Makes the transactions that name this lock take turns, as all writers do on SQLite."""
    if not current_database().is_sqlite:
        db.session.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def upsert(model: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """Returns an INSERT that can say what happens on a conflict."""
    return sqlite.insert(model) if current_database().is_sqlite else postgresql.insert(model)
