"""Checks and migrates a site before it starts. Every failure names its fix."""

import logging
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from itertools import chain

from sqlalchemy import Engine, exc

from app.admin import checks
from app.admin.storage import NightlyBackup, read_nightly_backup
from app.core.clock import Clock, system_clock
from app.core.secret import KEY_FILE, load_secret_key
from app.core.setting_values import SetupError
from app.core.settings import Settings, list_warnings
from app.db.engine import open_engine
from app.db.migrate import NewerSchema, migrate, stored_revision
from app.factory import create_app
from app.ops.backups import write_backup
from app.ops.progress import announce_step
from app.scores.time_zones import apply_time_zone

log = logging.getLogger(__name__)

OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
OWN_FILES = ("afterglow.sqlite3*", KEY_FILE, "*.lock", "*.backup", "backups", "backups/*.backup")


def store_site_values(settings: Settings) -> None:
    """Stores what a migrated site keeps about itself. It needs an app context."""
    load_secret_key(settings)
    apply_time_zone()


def migrate_site(settings: Settings) -> None:
    """Checks the database, and brings it up to date."""
    with reachable_database(settings) as engine:
        migrate(engine, lambda revision: back_up_before_upgrade(settings, revision))


@contextmanager
def open_app(settings: Settings, clock: Clock = system_clock) -> Iterator[None]:
    """Enters the context of a new app, and closes its connections afterwards."""
    app = create_app(settings, clock)
    with closing(app.extensions["afterglow"]), app.app_context():
        yield


def check_site(settings: Settings) -> str | None:
    """Checks that the database can be used, and returns its revision. It migrates nothing."""
    with reachable_database(settings) as engine, engine.connect() as connection:
        return stored_revision(connection)


def inspect_site(settings: Settings) -> list[str]:
    """Raises if a move could not be stored now. Otherwise lists what is probably not meant."""
    with reachable_database(settings) as engine, engine.connect() as connection:
        checks.check_database(settings, connection)
        backup = read_nightly_backup(connection) if stored_revision(connection) else NightlyBackup()
    checks.check_data_folder(settings)
    return checks.backup_warnings(settings, backup, system_clock()) + list_warnings(settings)


def hand_files_back(settings: Settings) -> None:
    """Gives what root has made in the data folder, as under `sudo`, to the folder's owner."""
    if os.geteuid() != 0 or not settings.data_dir.is_dir():
        return
    owner = settings.data_dir.stat()
    for path in chain.from_iterable(map(settings.data_dir.glob, OWN_FILES)):
        with suppress(OSError):  # It has just gone, or this disk knows no owners.
            found = path.lstat()
            if found.st_uid == 0 != owner.st_uid and (path.is_dir() or found.st_nlink == 1):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


@contextmanager
def reachable_database(settings: Settings) -> Iterator[Engine]:
    """Opens the database, and turns its errors into a `SetupError` that names the fix."""
    if settings.database_url is None:
        _check_sqlite_version()
        _check_data_folder(settings)
    elif find_spec("psycopg") is None:
        raise SetupError(
            f"PostgreSQL needs its driver: {sys.executable} -m pip install 'psycopg[binary]'"
        )
    engine = open_engine(settings.engine_url)
    try:
        yield engine
    except NewerSchema as error:
        raise SetupError(
            f"The database is from a newer release of Afterglow (schema {error}). "
            "Upgrade Afterglow, or restore a backup made with this release."
        ) from None
    except (exc.DBAPIError, sqlite3.Error) as error:
        raise SetupError(_unusable(settings, error)) from None
    finally:
        engine.dispose()


def _unusable(settings: Settings, error: Exception) -> str:
    cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
    if settings.database_url:
        return (
            f"PostgreSQL cannot be used: {cause}. Check AFTERGLOW_DATABASE_URL, that the server "
            "runs, and that this user may create tables."
        )
    return (
        f"{settings.sqlite_file} cannot be used: {cause}. Check that the disk has room. "
        "If the file is damaged, run `afterglow restore --overwrite` with a backup."
    )


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(
            f"Afterglow needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python "
            f"has {sqlite3.sqlite_version}. Use a newer Python or system, or PostgreSQL."
        )


def _check_data_folder(settings: Settings) -> None:
    folder = settings.data_dir
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        # It holds password hashes, and SQLite gives its side files the same permissions.
        if not settings.sqlite_file.exists():
            settings.sqlite_file.touch(mode=0o600)
        if not os.access(settings.sqlite_file, os.R_OK | os.W_OK):
            raise PermissionError(0, f"{settings.sqlite_file.name} is somebody else's")
    except OSError as error:
        raise checks.unwritable(settings, error) from None


def back_up_before_upgrade(settings: Settings, revision: str) -> None:
    if not settings.database_url:
        target = settings.data_dir / f"before-upgrade-from-{revision}.backup"
        write_backup(settings, target)
        log.info("backed up to %s before migrating", target)
    announce_step("Migrating the database")
