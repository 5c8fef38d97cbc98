"""Runs heavy work on a player's file in a process of its own, so that it holds up no move."""

import fcntl
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

POLL_SECONDS = 0.05
IMPORT_ROOT = Path(__file__).parents[2]


class QueueTooLong(Exception):
    """Others held the lock for longer than the caller would wait."""


@contextmanager
def holding_lock(lock: Path, queue_seconds: float) -> Iterator[None]:
    """Waits for a lock that all workers share, or raises `QueueTooLong`."""
    give_up = time.monotonic() + queue_seconds
    with lock.open("a") as file:
        while True:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > give_up:
                    raise QueueTooLong from None
                time.sleep(POLL_SECONDS)  # A blocking `flock` would freeze the whole worker.
        yield


def run_module(
    arguments: Sequence[str],
    source: IO[bytes],
    lock: Path,
    queue_seconds: float,
    work_seconds: float,
) -> subprocess.CompletedProcess[bytes]:
    """Runs `python -m` with `source` as its input, once it has a lock that all workers share.

    Raises `QueueTooLong` or `subprocess.TimeoutExpired`.
    """
    with holding_lock(lock, queue_seconds):
        return subprocess.run(
            [sys.executable, "-m", *arguments],
            stdin=source,
            capture_output=True,
            cwd=IMPORT_ROOT,
            env={name: value for name, value in os.environ.items() if "AFTERGLOW" not in name},
            timeout=work_seconds,
        )
