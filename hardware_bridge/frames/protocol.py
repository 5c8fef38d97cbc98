"""The serial protocol. Boards that are already built rely on every detail."""

from collections.abc import Callable

Rows = tuple[int, int, int]
"""All 24 lamps: the top row first, the leftmost window in the highest bit."""

ALL_OFF: Rows = (0, 0, 0)
COLUMNS = 8
BAUD = 9600
BITS_PER_BYTE = 10  # 8N1 adds a start bit and a stop bit.
GAP_SECONDS = 0.020
REPEAT_SECONDS = 1.0

FORMATS: dict[str, Callable[[Rows], bytes]] = {
    "raw": bytes,
    "hex": lambda rows: b"%02X%02X%02X\n" % rows,
}


def frame_encoder(format_name: str, invert: bool) -> Callable[[Rows], bytes]:
    """Returns what turns a frame into bytes. With `invert`, a lit lamp is a 0."""
    encode, mask = FORMATS[format_name], 0xFF if invert else 0
    return lambda rows: encode((rows[0] ^ mask, rows[1] ^ mask, rows[2] ^ mask))
