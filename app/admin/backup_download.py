"""Makes a backup for an administrator to download, in a process of its own."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from app.admin.checks import has_room
from app.admin.storage import database_bytes
from app.core.child_process import QueueTooLong, holding_lock
from app.core.commands import run_command
from app.core.problems import Problem, busy
from app.core.setting_values import PREFIX
from app.core.settings import Settings
from app.core.site import current_site
from app.core.slicing import PAUSE_SECONDS
from app.db import db, release_connection
from app.rules.messages import Message

DRAFT_PREFIX = ".afterglow-"
QUEUE_SECONDS = 120
WORK_SECONDS = 780
"""With the queue, as long as `deploy/nginx.conf` waits."""
PIECE_BYTES = 256 * 1024


def draft_folder(settings: Settings) -> Path:
    """Returns where a download is prepared. A PostgreSQL site may have no data folder."""
    has_data_dir = os.access(settings.data_dir, os.W_OK)
    return settings.data_dir if has_data_dir else Path(tempfile.gettempdir())


def open_new_backup() -> IO[bytes]:
    """Returns a backup of this moment, in a file that is gone once it is closed."""
    settings = current_site.settings
    size, parent = database_bytes(settings, db.session.connection()), draft_folder(settings)
    release_connection()
    try:
        with holding_lock(settings.lock_file("download"), QUEUE_SECONDS):
            if not has_room(parent, size):
                raise _failed(
                    Message(
                        "{folder} has no room to prepare a backup. Make room on its disk.",
                        folder=parent,
                    )
                )
            with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=parent) as folder:
                _write(settings, Path(folder) / "backup")
                return (Path(folder) / "backup").open("rb")
    except QueueTooLong:
        raise busy(
            Message("Another backup is being prepared. Try again in a few minutes.")
        ) from None
    except OSError as error:
        raise _failed(
            Message(
                "A backup cannot be prepared in {folder}: {cause}.",
                folder=parent,
                cause=error.strerror,
            )
        ) from None


def in_pieces(file: IO[bytes]) -> Iterator[bytes]:
    while piece := file.read(PIECE_BYTES):
        yield piece
        time.sleep(PAUSE_SECONDS)  # A fast reader never makes the worker wait, so moves would.


def _write(settings: Settings, target: Path) -> None:
    # The settings in effect, although a secret's file may have changed since the start.
    own = {"DATA_DIR": str(settings.data_dir), "DATABASE_URL": settings.database_url or ""}
    environment = {name: value for name, value in os.environ.items() if PREFIX not in name.upper()}
    environment |= {PREFIX + name: value for name, value in own.items()}
    try:
        done = run_command(
            "backup", str(target), env=environment, capture_output=True, timeout=WORK_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise _failed(
            Message("The backup took too long. Run `afterglow backup` on the server.")
        ) from None
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2].removeprefix("Error: ")
        raise _failed(f"No backup could be made. {cause}")


def _failed(detail: str) -> Problem:
    return Problem(503, "backup_failed", detail)
