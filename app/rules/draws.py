"""Random numbers that a play's secret key fixes for good.

Stored plays depend on every detail here, so none may change. Block `i` of the stream named
`label` is HMAC-SHA256(key, "{label}:{i}"), read as eight big-endian 32-bit words.
"""

import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")
WORD_RANGE = 2**32


class Draws:
    """One named stream. Streams with different labels tell nothing about each other."""

    def __init__(self, key: bytes, label: str) -> None:
        self._words = _words(key, label)

    def below(self, limit: int) -> int:
        """A number from 0 to `limit - 1`, each equally likely."""
        # Words past the last whole multiple of `limit` would favour small numbers.
        fair_range = WORD_RANGE - WORD_RANGE % limit
        return next(word for word in self._words if word < fair_range) % limit

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Fisher-Yates, from the last place down."""
        result = list(items)
        for place in range(len(result) - 1, 0, -1):
            other = self.below(place + 1)
            result[place], result[other] = result[other], result[place]
        return result


def _words(key: bytes, label: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(key, f"{label}:{block}".encode(), "sha256"))
