"""gunicorn's gevent worker, with what event streams, fair turns and quick restarts need."""

import gc
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gevent
from gunicorn.workers.ggevent import GeventWorker

from app.ops.connections import BodyWithDeadline, JoiningSocket

SHUTDOWN_POLL_SECONDS = 0.1
IDLE_SECONDS = 0.5
OPEN_FILES = 8192
GC_THRESHOLD = 10_000


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._forked_at = time.monotonic()
        super().init_process()

    def run(self) -> None:
        # The master imports this module, and must not load the site.
        from app.ops import upkeep
        from app.rooms import bell

        # The outage ended when the workers were forked. Counting from each one's own boot, the
        # slower would show a round again that the faster had only just dealt.
        boot_ms = int((time.monotonic() - self._forked_at) * 1000)
        site = self.wsgi.extensions["afterglow"]
        site.up_since_ms = site.clock() - boot_ms
        _allow_open_files()
        # The site's own objects live for good, and need not be scanned at every collection.
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        self._idle: dict[Any, tuple[float, gevent.Timeout]] = {}
        gevent.spawn(self._hang_up_on_shutdown)
        gevent.spawn(upkeep.watch, self.wsgi)
        gevent.spawn(bell.watch, self.wsgi)
        super().run()

    def handle_request(self, listener: Any, request: Any, socket: Any, address: Any) -> None:
        if request.method != "GET" and not _has_whole_body(request):
            request.body = BodyWithDeadline(request)
        joining = JoiningSocket(socket)
        loop = gevent.get_hub().loop
        started = loop.now()
        try:
            super().handle_request(listener, request, joining, address)
        finally:
            joining.flush()
        # The loop's clock stands still until a request waits for something. A connection that
        # never waits, and always has its next request ready, would starve the rest.
        if loop.now() == started:
            gevent.sleep(0.001)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """Notes a connection as idle while gunicorn waits for its next request."""
        connection = gevent.getcurrent()
        try:
            with super().timeout_ctx() as timeout:
                self._idle[connection] = (time.monotonic(), timeout)
                yield
        finally:
            del self._idle[connection]

    def _hang_up_on_shutdown(self) -> None:
        """Ends streams and idle connections at shutdown, or they would use up the grace period."""
        while self.alive:
            gevent.sleep(SHUTDOWN_POLL_SECONDS)
        self.wsgi.extensions["afterglow"].pubsub.close()
        while True:
            # In the hub, where no connection can wake between the look and the timeout.
            gevent.get_hub().loop.run_callback(self._time_out_idle_connections)
            gevent.sleep(SHUTDOWN_POLL_SECONDS)

    def _time_out_idle_connections(self) -> None:
        for connection, (since, timeout) in list(self._idle.items()):
            if time.monotonic() - since > IDLE_SECONDS:
                connection.throw(timeout)


def _has_whole_body(request: Any) -> bool:
    """Says whether the body came along with the head, so that reading it cannot stall."""
    length = getattr(request.body.reader, "length", None)
    return length is not None and length <= request.unreader.buf.tell()


def _allow_open_files() -> None:
    """Raises the limit on open files, which is often 1,024 or 256. Each stream takes one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 < soft < OPEN_FILES:
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
