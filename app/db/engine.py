"""Connection settings for SQLite and PostgreSQL."""

import re
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import URL, Engine, create_engine, event, make_url

from app.db import sqlite

SEVERAL_HOSTS = re.compile(r"([^/]+://(?:.*@)?)([^/?@]+,[^/?@]+)((?:[/?][^@]*)?)")
POSTGRES_PORT = 5432
POOL_SIZE = 10
POSTGRES_WAIT_SECONDS = 3
# Readers of a WAL file wait only while another process recovers it after a crash.
SQLITE_READ_WAIT_SECONDS = 1


def parse_url(url: str) -> URL:
    """Parses a database URL. A SQLite path is taken as it is, even with a `?` or `%` in it."""
    if url.startswith("sqlite"):
        return URL.create("sqlite", database=url.removeprefix("sqlite:///"))
    several = SEVERAL_HOSTS.fullmatch(url)
    if several is None:
        return make_url(url)
    # SQLAlchemy takes libpq's list of hosts only in the query.
    before, hosts, after = several.groups()
    parts = [urlsplit(f"//{host}") for host in hosts.split(",")]
    parsed = make_url(before + after)
    return parsed.update_query_dict(
        {
            # After a failover, a standby may be the first that answers.
            "target_session_attrs": parsed.query.get("target_session_attrs", "read-write"),
            "host": ",".join(part.hostname or "" for part in parts),
            "port": ",".join(str(part.port or POSTGRES_PORT) for part in parts),
        }
    )


def engine_options(url: str) -> dict[str, Any]:
    """Returns the arguments of `create_engine` for the database at `url`."""
    common = {
        "pool_size": POOL_SIZE,
        "hide_parameters": True,
        "pool_reset_on_return": None,
        "pool_use_lifo": True,
    }
    if url.startswith("sqlite"):
        return common | {
            "paramstyle": "named",
            "max_overflow": -1,
            "connect_args": {
                "factory": sqlite.Connection,
                "isolation_level": None,  # A read holds no lock, and a write begins by itself.
                "timeout": SQLITE_READ_WAIT_SECONDS,
            },
        }
    return common | {
        "max_overflow": 0,
        "pool_timeout": POSTGRES_WAIT_SECONDS,
        "connect_args": {"connect_timeout": POSTGRES_WAIT_SECONDS},
    }


def configure_connections(engine: Engine) -> None:
    """Has `engine` set up each connection that it opens."""
    is_sqlite = engine.dialect.name == "sqlite"
    event.listen(engine, "connect", _configure_sqlite if is_sqlite else _configure_postgres)


def open_engine(url: str) -> Engine:
    """Opens an engine apart from the app's, in autocommit, for migrations and backups."""
    engine = create_engine(parse_url(url), isolation_level="AUTOCOMMIT", **engine_options(url))
    configure_connections(engine)
    return engine


def _configure_sqlite(connection: Any, _record: object) -> None:
    # Without fullfsync, macOS leaves a flush in the drive's cache.
    for pragma in (
        "journal_mode = WAL",
        "synchronous = FULL",
        "fullfsync = ON",
        "foreign_keys = ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


def _configure_postgres(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{POSTGRES_WAIT_SECONDS}s'")
    connection.commit()


def driver_connection(connection: Any) -> Any:
    """Returns the sqlite3 or psycopg connection under one of SQLAlchemy's."""
    return connection.connection.driver_connection
