"""Follows something that changes, for an event stream."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from app.core.site import Site

HEARTBEAT_MS = 5_000


class Sight(NamedTuple):
    version: object
    """`describe` is sent whenever this differs from the last."""
    describe: Callable[[], object]
    next_look_ms: int | None = None
    """When it will change by itself, by the server's clock."""


def watch(site: Site, topic: str, look: Callable[[], Sight | None]) -> Iterator[object]:
    """Yields each new description, and None as a heartbeat. Ends when there is nothing to see."""
    with site.notices.watch(topic) as changed:
        sent: object = None
        while not site.notices.closed:
            changed.clear()
            if (sight := look()) is None:
                return
            yield None if sight.version == sent else sight.describe()
            sent = sight.version
            wait_ms = HEARTBEAT_MS
            if sight.next_look_ms is not None:
                wait_ms = min(wait_ms, max(10, sight.next_look_ms - site.clock()))
            if not site.notices.closed:
                changed.wait(wait_ms / 1000)
