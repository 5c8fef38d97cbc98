"""Hands a song's slow work to a child process, and turns its refusals into answers."""

import json
import logging
import subprocess
import tempfile
from typing import Literal

from app.core import limits
from app.core.child_process import QueueTooLong, run_module
from app.core.problems import busy, invalid
from app.core.site import current_site
from app.db import release_connection
from app.rules.messages import Message, PluralMessage
from app.songs import music
from app.web.context import client_address

QUEUE_SECONDS = 30.0
WORK_SECONDS = 20.0

log = logging.getLogger(__name__)


def convert(job: Literal["read", "chart", "write"], data: bytes) -> bytes:
    """Runs one of the jobs that `app.songs.music.__main__` describes. Raises 422, 429 or 503."""
    current_site.throttle.count_in_worker(limits.SONG_FILES_PER_ADDRESS, client_address())
    lock = current_site.settings.lock_file("songs")
    release_connection()
    with tempfile.TemporaryFile() as source:
        source.write(data)
        source.seek(0)
        try:
            done = run_module([music.__name__, job], source, lock, QUEUE_SECONDS, WORK_SECONDS)
        except QueueTooLong:
            raise busy(Message("Many songs are being prepared. Try again in a moment.")) from None
        except subprocess.TimeoutExpired:
            raise invalid(
                "file", Message("That piece takes too long to read."), "too_slow"
            ) from None
    if done.returncode == music.REFUSED:
        code, text, plural, values = json.loads(done.stdout)
        if plural:
            raise invalid("file", PluralMessage(text, plural, values.pop("count"), **values), code)
        raise invalid("file", Message(text, **values), code)
    if done.returncode:
        log.warning(
            "A song's %s ended with status %d: %r", job, done.returncode, done.stderr[-300:]
        )
        raise invalid("file", Message("That piece cannot be read. It may be damaged."), "damaged")
    return done.stdout
