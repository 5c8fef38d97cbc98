"""Brings a database to this release's schema, in one transaction and one process at a time."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from app.db.engine import driver_connection

# A wheel carries the migrations inside this package; a checkout has them at its top.
PACKAGED = Path(__file__).parent / "migrations"
MIGRATIONS = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[2] / "migrations"
POSTGRES_MIGRATION_LOCK = 4096
SQLITE_WAIT_SECONDS = 60


class NewerSchema(Exception):
    """The database was written by a later release."""


@functools.cache
def known_revisions() -> list[str]:
    """Lists this release's migrations, newest first."""
    return [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


def stored_revision(connection: Connection) -> str | None:
    """Returns the database's revision, or None if it is empty. Raises `NewerSchema`."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in known_revisions():
        raise NewerSchema(revision)
    return revision


def migrate(
    engine: Engine,
    before_upgrade: Callable[[str], None] = lambda revision: None,
    target: str = "head",
) -> None:
    """Upgrades the database, first calling `before_upgrade` if existing data is to change."""
    with engine.connect() as connection:
        revision = stored_revision(connection)
    if revision == known_revisions()[0]:
        return
    if revision is not None:
        before_upgrade(revision)
    with migration_transaction(engine) as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, target)


@contextmanager
def migration_transaction(engine: Engine) -> Iterator[Connection]:
    """Opens a transaction that holds the migration lock.

    Of two servers that start together, the second waits here and then finds nothing to do.
    """
    with engine.connect() as connection:
        try:
            if engine.dialect.name == "sqlite":
                # SQLite alters a table by copying it, and dropping the old one must not cascade.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                driver_connection(connection).begin_writing(SQLITE_WAIT_SECONDS)
            else:
                lock = f"SELECT pg_advisory_xact_lock({POSTGRES_MIGRATION_LOCK})"
                for step in ("SET lock_timeout = 0", "BEGIN", lock):
                    connection.exec_driver_sql(step)
            yield connection
            connection.commit()
        finally:
            connection.invalidate()  # Its settings must not reach the pool.
