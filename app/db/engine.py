"""Connections. They are in autocommit: a read holds nothing, and a write says BEGIN itself."""

import sqlite3

from sqlalchemy import URL, Engine, create_engine, event

POSTGRES_CONNECTIONS = 10
POSTGRES_WAIT_SECONDS = 3
# Readers of a WAL file wait only while another process recovers it after a crash.
SQLITE_READ_WAIT_SECONDS = 1


def open_engine(url: str) -> Engine:
    common = {
        "isolation_level": "AUTOCOMMIT",
        "hide_parameters": True,
        "pool_reset_on_return": None,
    }
    if url.startswith("sqlite"):
        engine = create_engine(
            URL.create("sqlite", database=url.removeprefix("sqlite:///")),
            paramstyle="named",
            max_overflow=-1,
            pool_use_lifo=True,
            connect_args={"timeout": SQLITE_READ_WAIT_SECONDS},
            **common,
        )
        event.listen(engine, "connect", _tune_sqlite)
        return engine
    engine = create_engine(
        url,
        pool_size=POSTGRES_CONNECTIONS,
        max_overflow=0,
        pool_timeout=POSTGRES_WAIT_SECONDS,
        connect_args={"connect_timeout": POSTGRES_WAIT_SECONDS},
        **common,
    )
    event.listen(engine, "connect", _tune_postgres)
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _tune_postgres(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{POSTGRES_WAIT_SECONDS}s'")
    connection.commit()
