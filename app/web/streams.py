"""Server-sent events, within the limits on open streams."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from flask import Response

from app.core import limits
from app.core.problems import Problem
from app.core.watching import Sight, watch
from app.db.database import StorageUnavailable
from app.web import context
from app.web.api import to_json

MEDIA_TYPE = "text/event-stream"
_open: Counter[str] = Counter()


def stream(topic: str, look: Callable[[], Sight | None], reserved: bool = False) -> Response:
    """`look` runs after the request has gone. A `reserved` stream is never refused."""
    site, address = context.site(), context.address()
    if site.settings.rate_limits and not reserved:
        if _open[address] >= limits.STREAMS_AN_ADDRESS:
            detail = "Too many streams are open from this address."
            raise Problem(429, "too_many_streams", detail, retry_after=5)
        if _open.total() >= limits.STREAMS_A_WORKER:
            raise Problem(503, "streams_full", "All streams are taken.", retry_after=5)

    def events() -> Iterator[str]:
        # The client connects again when a stream ends.
        with suppress(StorageUnavailable, Problem):
            for document in watch(site, topic, look):
                yield ":\n\n" if document is None else f"data: {to_json(document)}\n\n"

    def release() -> None:
        _open[address] -= 1
        if not _open[address]:
            del _open[address]

    _open[address] += 1
    response = Response(events(), mimetype=MEDIA_TYPE, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(release)
    return response
