"""Hands a file to the decoder process, and waits for it without holding up anyone else."""

import fcntl
import json
import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from app.pictures import decoder
from app.pictures.formats import HEAD_BYTES, format_of
from app.pictures.limits import PictureRefused, check_size, damaged

QUEUE_SECONDS = 30.0
WORK_SECONDS = 45.0
POLL_SECONDS = 0.05
IMPORT_ROOT = Path(__file__).parents[2]

log = logging.getLogger(__name__)


def convert(source: IO[bytes], lock: Path) -> bytes:
    """Converts `source`, a real file, to an upright sRGB square in WebP with no metadata."""
    source.flush()
    descriptor = source.fileno()  # The process shares it, and knows nothing of Python's buffer.
    check_size(os.fstat(descriptor).st_size)
    format_of(os.pread(descriptor, HEAD_BYTES, 0))  # Refuses other files before a process starts.
    os.lseek(descriptor, 0, os.SEEK_SET)
    with _exclusive_lock(lock):
        try:
            done = subprocess.run(
                [sys.executable, "-m", decoder.__name__],
                stdin=source,
                capture_output=True,
                cwd=IMPORT_ROOT,
                env={name: value for name, value in os.environ.items() if "AFTERGLOW" not in name},
                timeout=WORK_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise PictureRefused("too_slow", "That picture takes too long to read.") from None
    if done.returncode == decoder.REFUSED:
        raise PictureRefused(**json.loads(done.stdout))
    if done.returncode:
        log.warning("The decoder ended with status %d: %r", done.returncode, done.stderr[-300:])
        raise damaged()
    return done.stdout


@contextmanager
def _exclusive_lock(lock: Path) -> Iterator[None]:
    """Waits for a lock that all workers share, since a picture can take hundreds of megabytes."""
    give_up = time.monotonic() + QUEUE_SECONDS
    with lock.open("a") as file:
        while True:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > give_up:
                    raise busy() from None
                time.sleep(POLL_SECONDS)  # A blocking `flock` would freeze the whole worker.
        yield


def busy() -> PictureRefused:
    return PictureRefused("busy", "Many pictures are being prepared. Try again in a moment.")
