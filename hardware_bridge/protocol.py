"""The serial protocol. Boards that are already built rely on every detail."""

from collections.abc import Callable

Rows = tuple[int, int, int]
"""All 24 lamps: the top row first, the leftmost window in the highest bit."""

ALL_OFF: Rows = (0, 0, 0)
COLUMNS = 8
BAUD = 9600
BYTE_SECONDS = 10 / BAUD  # 8N1 adds a start bit and a stop bit.
GAP_SECONDS = 0.020
REPEAT_SECONDS = 1.0

FORMATS: dict[str, Callable[[Rows], bytes]] = {
    "raw": bytes,
    "hex": lambda rows: b"%02X%02X%02X\n" % rows,
}
