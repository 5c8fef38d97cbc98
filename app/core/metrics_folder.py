"""The folder in which a server's workers keep their counts, so that any of them can add them up.

gunicorn's master makes it, and must do so before prometheus-client is imported.
"""

import fcntl
import functools
import os
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
PREFIX = "afterglow-metrics-"
SHARED_MEMORY = "/dev/shm"
UNLOCKED_SECONDS = 60
"""Ample time for another master to lock the folder that it has just made."""


@functools.cache
def create() -> Path:
    """Makes this server's folder, once, and names it to the workers."""
    # The files are mapped into memory, and on a full disk a write to one would kill its worker.
    parent = SHARED_MEMORY if os.access(SHARED_MEMORY, os.W_OK) else tempfile.gettempdir()
    _remove_abandoned(Path(parent))
    folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent))
    # It stays open for as long as the master or a worker lives.
    fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)
    os.environ[VARIABLE] = str(folder)
    return folder


def forget_worker(pid: int) -> None:
    """Drops an ended worker's gauges. Its counts stay, so that the sums never fall."""
    # As `mark_process_dead` does, whose module would load `ssl` into the master.
    (create() / f"gauge_livesum_{pid}.db").unlink(missing_ok=True)


def remove() -> None:
    shutil.rmtree(create(), ignore_errors=True)


def _remove_abandoned(parent: Path) -> None:
    """Removes the folders of servers that were killed."""
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # It is in use, or somebody else's.
            handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                if time.time() - os.fstat(handle).st_mtime > UNLOCKED_SECONDS:
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(folder)
            finally:
                os.close(handle)
