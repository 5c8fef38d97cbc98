"""The nightly backup, and the prune that follows a good one."""

import fcntl
import logging
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from flask import Flask
from sqlalchemy import exc, func, select

from app.admin.backup_download import draft_folder
from app.admin.checks import has_room
from app.admin.storage import database_bytes, note_nightly_backup, read_nightly_backup
from app.core.calendar import ONE_DAY
from app.core.clock import HOUR_MS
from app.core.commands import run_command
from app.core.retention import BACKUPS_KEPT
from app.core.setting_values import SetupError
from app.core.settings import Settings
from app.core.site import current_site, now_ms
from app.db import db, release_connection
from app.db.database import StorageUnavailable
from app.db.engine import open_engine
from app.models import Player

log = logging.getLogger(__name__)

NIGHT_TURNS_MS = 4 * HOUR_MS
BACKUP_PATTERN = "afterglow-????-??-??.backup"
CHECK_SECONDS = 20
RETRY_SECONDS = 3_600
POSTGRES_LOCK = zlib.crc32(b"upkeep")


def watch(app: Flask) -> None:
    """Starts `afterglow upkeep` whenever it is due, so that it costs the worker nothing."""
    while True:
        time.sleep(CHECK_SECONDS)
        try:
            with app.app_context():
                at_ms, is_due = now_ms(), due_backup() is not None
            if is_due:
                run_command("upkeep", "--now-ms", str(at_ms))
                time.sleep(RETRY_SECONDS)
        except StorageUnavailable:
            continue
        except OSError as error:
            log.warning("the nightly backup could not be started: %s", error)
            time.sleep(RETRY_SECONDS)


def due_backup() -> Path | None:
    """Returns the file of last night's backup, if no host has written it yet.

    So a computer that is off at night catches up when it next serves.
    """
    folder, night = current_site.settings.backup_folder, _night_of(now_ms())
    if folder is None:
        return None
    # For a host whose clock or time zone is ahead, the next night may have come already.
    if read_nightly_backup(db.session.connection()).night in (str(night), str(night + ONE_DAY)):
        return None
    first_ms = db.session.scalar(select(Player.created_ms).order_by(Player.id).limit(1))
    file = folder / f"afterglow-{night}.backup"
    # A site that was restored has forgotten the night's backup, and must not replace it.
    is_due = first_ms is not None and _night_of(first_ms) < night and not os.path.lexists(file)
    return file if is_due else None


def back_up_and_prune() -> bool:
    """Does last night's upkeep, or raises. Returns False if it is not due, or is being done."""
    from app.ops import pruning

    with _try_lock(current_site.settings) as is_mine:
        if not is_mine or (target := due_backup()) is None:
            return False
        night = _night_of(now_ms())
        try:
            _back_up(target)
        except (SetupError, OSError, sqlite3.Error, exc.DBAPIError) as error:
            failure = _describe(error, target.parent)
            with suppress(StorageUnavailable, exc.DBAPIError):
                note_nightly_backup(failure=failure)
            raise SetupError(failure) from None
        note_nightly_backup(night=str(night), written_ms=now_ms(), failure=None)
        log.info("backed up to %s", target)
        removed = [f"{count:,} {kind}" for kind, count in pruning.prune() if count]
        log.info("pruned: %s", ", ".join(removed) or "nothing")
    return True


def _night_of(at_ms: int) -> date:
    return current_site.calendar.day_of(at_ms - NIGHT_TURNS_MS)


@contextmanager
def _try_lock(settings: Settings) -> Iterator[bool]:
    """Yields whether this process is the site's only one at upkeep. The lock ends with it."""
    if settings.database_url:
        engine = open_engine(settings.database_url)
        try:
            with engine.connect() as connection:
                yield bool(connection.scalar(select(func.pg_try_advisory_lock(POSTGRES_LOCK))))
        finally:
            engine.dispose()
        return
    with settings.lock_file("upkeep").open("a") as lock:
        is_mine = False
        with suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_mine = True
        yield is_mine


def _back_up(target: Path) -> None:
    """Writes and checks a backup, and only then removes the oldest."""
    from app.ops import backups  # It loads Alembic, which a worker does without.

    settings, folder = current_site.settings, target.parent
    size = database_bytes(settings, db.session.connection())
    release_connection()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for each in (folder, draft_folder(settings)):
        backups.remove_old_drafts(each)
    if not has_room(folder, size):
        raise SetupError(
            f"{folder} has no room for the nightly backup, so nothing was pruned either. "
            "Make room, or set AFTERGLOW_BACKUP_DIR to another disk."
        )
    backups.write_backup(settings, target, check=True)
    # By when they were written, since a wrong clock may have misnamed some.
    older = sorted(
        set(folder.glob(BACKUP_PATTERN)) - {target}, key=lambda file: (file.stat().st_mtime, file)
    )
    for old in older[: 1 - BACKUPS_KEPT]:
        old.unlink()


def _describe(error: Exception, folder: Path) -> str:
    if isinstance(error, SetupError):
        return str(error)
    if isinstance(error, OSError):
        return f"The folder {folder} cannot be written: {error.strerror}."
    cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
    return f"The database could not be copied: {cause}."
