"""What `afterglow check` looks at in a site whose database answers. `/admin` shows the same."""

import errno
import os
import shutil
import tempfile
from pathlib import Path

from sqlalchemy import Connection, func, select

from app.admin.storage import NightlyBackup
from app.core.clock import DAY_MS
from app.core.secret import KEY_FILE, read_key_file
from app.core.setting_values import SetupError
from app.core.settings import Settings
from app.rules.messages import Message

PROBE_BYTES = 4 * 2**20  # What SQLite's log grows to between two checkpoints.
SPARE_BYTES = 64 * 2**20
OVERDUE_DAYS = 2


def check_database(settings: Settings, connection: Connection) -> None:
    """Raises `SetupError` if PostgreSQL takes no writes."""
    read_only = select(func.current_setting("transaction_read_only"))
    if settings.database_url and connection.scalar(read_only) == "on":
        raise SetupError(Message("PostgreSQL is read-only. Name the primary server in the URL."))


def check_data_folder(settings: Settings) -> None:
    """Raises `SetupError` if SQLite could not store a move now, or the key's file is spoilt."""
    if settings.database_url:
        return
    try:
        with tempfile.TemporaryFile(dir=settings.data_dir) as probe:
            probe.write(os.urandom(PROBE_BYTES))  # Zeros would take no room on a compressed disk.
            probe.flush()
            os.fsync(probe.fileno())
    except OSError as error:
        raise unwritable(settings, error) from None
    if not settings.secret_key and (settings.data_dir / KEY_FILE).exists():
        read_key_file(settings.data_dir / KEY_FILE)


def unwritable(settings: Settings, error: OSError) -> SetupError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        fix = Message("Make room on its disk, or set AFTERGLOW_DATA_DIR to another folder.")
    else:
        fix = Message("Give it to this user, or set AFTERGLOW_DATA_DIR to another folder.")
    return SetupError(
        Message(
            "The data folder {folder} cannot be written: {cause}. {fix}",
            folder=settings.data_dir,
            cause=error.strerror,
            fix=fix,
        )
    )


def has_room(folder: Path, size: int) -> bool:
    """Says whether a backup would fit without filling the disk, which would stop the site."""
    return shutil.disk_usage(folder).free >= size + SPARE_BYTES


def backup_warnings(settings: Settings, last: NightlyBackup, now_ms: int) -> list[str]:
    """Lists what keeps the nightly backup from being made."""
    days = None if last.written_ms is None else (now_ms - last.written_ms) // DAY_MS
    if (folder := settings.backup_folder) is None:
        if settings.database_url and days is not None and days < OVERDUE_DAYS:
            return []  # Another host makes it.
        return [
            Message(
                "There is no nightly backup, so nothing expires by itself. Set "
                "AFTERGLOW_BACKUP_DIR to a folder, or run `afterglow prune` every night."
            )
        ]
    if last.failure:
        return [
            Message(
                "The last nightly backup failed, and is tried again every hour. {cause}",
                cause=last.failure,
            )
        ]
    try:
        # The first backup makes the folder.
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        return [
            Message(
                "The nightly backup cannot be written to {folder}: {cause}. Give that folder "
                "to the site's user, or set AFTERGLOW_BACKUP_DIR to another.",
                folder=folder,
                cause=error.strerror,
            )
        ]
    if days is not None and days >= OVERDUE_DAYS:
        return [
            Message(
                "The last nightly backup is {days} days old. The site makes one while it runs.",
                days=days,
            )
        ]
    return []
