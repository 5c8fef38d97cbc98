"""The nightly backup, and the prune that follows a good one."""

import fcntl
import logging
import shutil
import time
from datetime import date
from pathlib import Path

from flask import Flask
from sqlalchemy import select

from app.core.clock import HOUR_MS
from app.core.settings import SetupError
from app.core.site import current_site, now_ms
from app.db import db, release_connection
from app.db.database import StorageUnavailable
from app.models import Player
from app.ops.children import run_command

log = logging.getLogger(__name__)

NIGHT_TURNS_MS = 4 * HOUR_MS
BACKUPS_KEPT = 7
BACKUP_PATTERN = "afterglow-????-??-??.backup"
CHECK_SECONDS = 20
RETRY_SECONDS = 3_600
SPARE_BYTES = 64 * 2**20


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
    """Returns the file of last night's backup, if it is still to be written.

    So a computer that is off at night catches up when it next serves.
    """
    folder, night = current_site.settings.backup_folder, _night_of(now_ms())
    if folder is None or (file := folder / f"afterglow-{night}.backup").exists():
        return None
    first_ms = db.session.scalar(select(Player.created_ms).order_by(Player.id).limit(1))
    return file if first_ms is not None and _night_of(first_ms) < night else None


def back_up_and_prune() -> bool:
    """Does last night's upkeep, or raises. Returns False if it is not due, or is being done."""
    from app.ops import backups, pruning  # They load Alembic, which a worker does without.

    settings = current_site.settings
    with settings.lock_file("upkeep").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        if (target := due_backup()) is None:
            return False
        release_connection()
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        backups.remove_old_drafts(target.parent)
        _check_room(target.parent)
        backups.write_backup(settings, target, check=True)
        # By when they were written, since a wrong clock may have misnamed some.
        by_age = sorted(target.parent.glob(BACKUP_PATTERN), key=lambda file: file.stat().st_mtime)
        for old in by_age[:-BACKUPS_KEPT]:
            old.unlink()
        log.info("backed up to %s", target)
        removed = [f"{count:,} {kind}" for kind, count in pruning.prune() if count]
        log.info("pruned: %s", ", ".join(removed) or "nothing")
    return True


def _night_of(at_ms: int) -> date:
    return current_site.calendar.day_of(at_ms - NIGHT_TURNS_MS)


def _check_room(folder: Path) -> None:
    """Refuses a backup that would fill the disk, which would stop the site."""
    settings = current_site.settings
    size = 0 if settings.database_url else settings.sqlite_file.stat().st_size
    if shutil.disk_usage(folder).free < size + SPARE_BYTES:
        raise SetupError(
            f"{folder} has no room for the nightly backup, so nothing was pruned either. "
            "Make room, or set AFTERGLOW_BACKUP_DIR to another disk."
        )
