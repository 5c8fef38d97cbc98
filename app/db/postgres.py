"""Notices when PostgreSQL is down, has gone silent or has turned read-only."""

import time
from typing import Any

import gevent
import psycopg
from sqlalchemy import Engine, event, exc

ANSWER_SECONDS = 5
PING_SECONDS = 1
PING_AFTER_IDLE_SECONDS = 0.25
PROGRAM_LIMIT_EXCEEDED = "54"


class ConnectionWithDeadline(psycopg.Connection[Any]):
    """Waits a limited time for each answer. It needs gevent's patches, as a worker has them."""

    answer_seconds = ANSWER_SECONDS
    used_at = 0.0

    def wait(self, *arguments: Any, **options: Any) -> Any:
        try:
            with gevent.Timeout(self.answer_seconds, TimeoutError):
                return super().wait(*arguments, **options)
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError("the server has stopped answering") from None
        finally:
            self.used_at = time.monotonic()

    def ping(self) -> None:
        self.answer_seconds = PING_SECONDS
        try:
            self.autocommit = True
            self.execute("")
        finally:
            self.answer_seconds = ANSWER_SECONDS


def is_outage(error: BaseException) -> bool:
    """Says whether a driver's error is the storage's fault, and not one statement's."""
    if isinstance(error, psycopg.OperationalError):
        return not (error.sqlstate or "").startswith(PROGRAM_LIMIT_EXCEEDED)
    return isinstance(error, psycopg.InterfaceError | psycopg.errors.ReadOnlySqlTransaction)


def check_writable(connection: psycopg.Connection[Any]) -> None:
    """Raises what a write would if the server is read-only."""
    if connection.execute("SHOW transaction_read_only").fetchone() == ("on",):
        raise psycopg.errors.ReadOnlySqlTransaction("the server is read-only")


def guard_connections(engine: Engine) -> None:
    """Gives `engine`'s connections a deadline, and replaces those that died while idle."""
    event.listen(engine, "do_connect", _connect)
    event.listen(engine, "checkout", _replace_if_dead)


def _connect(_dialect: object, _record: object, arguments: Any, options: Any) -> Any:
    return ConnectionWithDeadline.connect(*arguments, **options)


def _replace_if_dead(connection: ConnectionWithDeadline, *_: object) -> None:
    # `pool_pre_ping` would add a round trip to every move.
    if time.monotonic() - connection.used_at > PING_AFTER_IDLE_SECONDS:
        try:
            connection.ping()
        except psycopg.OperationalError as error:
            raise exc.InvalidatePoolError from error
