"""Hands a file to the decoder process, and waits for it without holding up anyone else."""

import json
import logging
import os
import subprocess
from pathlib import Path
from typing import IO

from app.core.child_process import QueueTooLong, run_module
from app.pictures import decoder
from app.pictures.formats import HEAD_BYTES, format_of
from app.pictures.limits import PictureRefused, check_size, damaged
from app.rules.messages import Message

QUEUE_SECONDS = 30.0
WORK_SECONDS = 45.0

log = logging.getLogger(__name__)


def convert(source: IO[bytes], lock: Path) -> bytes:
    """Converts `source`, a real file, to an upright sRGB square in WebP with no metadata."""
    source.flush()
    descriptor = source.fileno()  # The process shares it, and knows nothing of Python's buffer.
    check_size(os.fstat(descriptor).st_size)
    format_of(os.pread(descriptor, HEAD_BYTES, 0))  # Refuses other files before a process starts.
    os.lseek(descriptor, 0, os.SEEK_SET)
    try:
        # One at a time, since a picture can take hundreds of megabytes.
        done = run_module([decoder.__name__], source, lock, QUEUE_SECONDS, WORK_SECONDS)
    except QueueTooLong:
        raise busy() from None
    except subprocess.TimeoutExpired:
        raise PictureRefused("too_slow", Message("That picture takes too long to read.")) from None
    if done.returncode == decoder.REFUSED:
        code, source, values = json.loads(done.stdout)
        raise PictureRefused(code, Message(source, **values))
    if done.returncode:
        log.warning("The decoder ended with status %d: %r", done.returncode, done.stderr[-300:])
        raise damaged()
    return done.stdout


def busy() -> PictureRefused:
    return PictureRefused(
        "busy", Message("Many pictures are being prepared. Try again in a moment.")
    )
