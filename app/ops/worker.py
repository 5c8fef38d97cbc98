"""gunicorn's gevent worker, with what event streams and fair turns need."""

from typing import Any

import gevent
from gunicorn.workers.ggevent import GeventWorker

SHUTDOWN_POLL_SECONDS = 0.1


class Worker(GeventWorker):  # type: ignore[misc]
    def run(self) -> None:
        gevent.spawn(self._end_streams_on_shutdown)
        super().run()

    def handle_request(self, *arguments: Any) -> Any:
        # A connection that always has its next request ready would otherwise starve the rest.
        gevent.sleep(0.001)
        return super().handle_request(*arguments)

    def _end_streams_on_shutdown(self) -> None:
        while self.alive:
            gevent.sleep(SHUTDOWN_POLL_SECONDS)
        self.wsgi.extensions["afterglow"].notices.close()
