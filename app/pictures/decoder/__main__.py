"""Converts one picture, in a process that limits its own memory and time."""

import contextlib
import io
import json
import os
import resource
import sys
import warnings
from typing import IO

from app.pictures.decoder import REFUSED
from app.pictures.decoder.colours import on_white_in_srgb
from app.pictures.decoder.decoding import decode
from app.pictures.decoder.squaring import centred_square, upright
from app.pictures.limits import PictureRefused

LOSSLESS_UP_TO = 256  # Icons and pixel art are enlarged on the board, where blur would show.
CPU_SECONDS = 30
ADDRESS_SPACE = 2 * 1024**3
NICENESS = 5


def convert(source: IO[bytes]) -> bytes:
    picture = decode(source)
    square = upright(on_white_in_srgb(centred_square(picture), picture.info), picture)
    square.info.clear()
    encoded = io.BytesIO()
    square.save(encoded, "WEBP", quality=85, lossless=square.width <= LOSSLESS_UP_TO)
    return encoded.getvalue()


def limit_resources() -> None:
    os.nice(NICENESS)
    limits = {
        resource.RLIMIT_CPU: CPU_SECONDS,
        resource.RLIMIT_AS: ADDRESS_SPACE,
        resource.RLIMIT_CORE: 0,
    }
    for kind, limit in limits.items():
        # Refused where a lower limit already holds, and by macOS for the address space.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))


def main() -> int:
    limit_resources()
    warnings.simplefilter("ignore")
    try:
        sys.stdout.buffer.write(convert(sys.stdin.buffer))
    except PictureRefused as refusal:
        json.dump([refusal.code, refusal.message.source, refusal.message.values], sys.stdout)
        return REFUSED
    return 0


sys.exit(main())
