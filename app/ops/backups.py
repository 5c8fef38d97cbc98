"""Writes and restores backups. Each is one SQLite file with the key, on either database."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Engine

from app.admin.backup_download import DRAFT_PREFIX
from app.core.secret import KEY_FILE
from app.core.setting_values import SetupError
from app.core.settings import Settings
from app.db import sqlite
from app.db.engine import open_engine
from app.db.migrate import known_revisions, migrate
from app.ops.copying import copy_site, holds_data
from app.ops.progress import announce_step, progress

PAGES_PER_STEP = 1_000
DRAFT_SECONDS = 12 * 3_600


def write_backup(settings: Settings, target: Path, check: bool = False) -> None:
    """Writes the site to `target`, whole or not at all. People can play meanwhile.

    With `check`, a copy that could not be restored is refused.
    """
    if target.resolve() in (
        settings.sqlite_file.resolve(),
        (settings.data_dir / KEY_FILE).resolve(),
    ):
        raise SetupError(f"{target} is one of the site's own files. Name another for the backup.")
    with _temporary_file_beside(target) as draft:
        if settings.database_url:
            with _engine(settings.database_url) as source, _engine(f"sqlite:///{draft}") as copy:
                copy_site(source, copy)
        else:
            _copy_sqlite(settings.sqlite_file, draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as backup:
            key_file = settings.data_dir / KEY_FILE
            if not settings.database_url and key_file.exists():
                key = (KEY_FILE, key_file.read_text().strip())
                backup.execute("INSERT OR REPLACE INTO site_values VALUES (?, ?)", key)
            backup.execute("PRAGMA journal_mode = DELETE")
        if check and (fault := _find_damage(draft)):
            raise SetupError(f"The database is damaged, so no backup was written: {fault}.")
        _flush(draft)
        draft.replace(target)
        with suppress(OSError):  # Some network shares cannot flush a folder.
            _flush(target.parent)


def _flush(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def remove_old_drafts(folder: Path) -> None:
    """Removes what backups that were cut off have left in a folder."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):  # It has just gone, or is somebody else's.
            if time.time() - draft.stat().st_mtime > DRAFT_SECONDS:
                shutil.rmtree(draft)


def restore_backup(settings: Settings, source: Path, overwrite: bool) -> None:
    """Replaces the site with a backup, whole or not at all. `source` is only read."""
    folder = Path(tempfile.gettempdir()) if settings.database_url else settings.data_dir
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _temporary_file_beside(folder / "restore") as draft:
        _copy_checked(source, draft)
        with _engine(f"sqlite:///{draft}") as backup:
            migrate(backup)
            if not overwrite and _site_holds_data(settings):
                raise SetupError("This site holds data. Add --overwrite to replace all of it.")
            if settings.database_url:
                with _engine(settings.database_url) as site:
                    copy_site(backup, site)
        if not settings.database_url:
            _replace_sqlite_site(settings, draft)


def _site_holds_data(settings: Settings) -> bool:
    if not settings.database_url and not settings.sqlite_file.exists():
        return False
    if not settings.database_url and _find_damage(settings.sqlite_file):
        return settings.sqlite_file.stat().st_size > 0
    with _engine(settings.engine_url) as site:
        return holds_data(site)


def _copy_checked(source: Path, draft: Path) -> None:
    announce_step("Checking the backup")
    shutil.copyfile(source, draft)
    if fault := _find_damage(draft):
        raise SetupError(f"{source} is damaged, or no backup of Afterglow: {fault}.")
    with closing(sqlite3.connect(draft)) as backup:
        try:
            (revision,) = backup.execute("SELECT version_num FROM alembic_version").fetchone()
            backup.execute("SELECT name FROM site_values")
        except (sqlite3.Error, TypeError):
            raise SetupError(f"{source} is no backup of Afterglow.") from None
    if revision not in known_revisions():
        raise SetupError(f"{source} is from a newer release. Upgrade Afterglow to restore it.")


def _find_damage(path: Path) -> str | None:
    try:
        with closing(sqlite.connect(path)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict == "ok" and database.execute("PRAGMA foreign_key_check").fetchone():
                return "it refers to rows that it lacks"
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def _replace_sqlite_site(settings: Settings, draft: Path) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as backup:
        key = backup.execute(
            "DELETE FROM site_values WHERE name = ? RETURNING value", (KEY_FILE,)
        ).fetchall()
    live = settings.sqlite_file
    if live.exists() and _find_damage(live):
        for suffix in ("-wal", "-shm"):
            Path(f"{live}{suffix}").unlink(missing_ok=True)
        live.replace(f"{live}.damaged")
    if not live.exists():
        live.touch(mode=0o600)
    with sqlite.write_lock_of(live):
        _copy_sqlite(draft, live)  # Through SQLite, so that it is one transaction.
    if key:
        with _temporary_file_beside(settings.data_dir / KEY_FILE) as key_draft:
            key_draft.write_text(key[0][0] + "\n")
            key_draft.replace(settings.data_dir / KEY_FILE)


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite.connect(source)) as reading, closing(sqlite.connect(target)) as writing:
        # In one read transaction, or each move made meanwhile would start the copy over.
        reading.execute("BEGIN")
        (pages,) = reading.execute("PRAGMA page_count").fetchone()
        with progress("Copying the database", pages) as advance:
            reading.backup(
                writing, pages=PAGES_PER_STEP, progress=lambda *_: advance(PAGES_PER_STEP)
            )


@contextmanager
def _engine(url: str) -> Iterator[Engine]:
    engine = open_engine(url)
    try:
        yield engine
    finally:
        engine.dispose()


@contextmanager
def _temporary_file_beside(target: Path) -> Iterator[Path]:
    """Yields an empty file that only this user can read, on the same disk as `target`."""
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=target.parent) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        yield draft
