"""Times each request for the site's metrics."""

from collections.abc import Iterable
from time import perf_counter
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from app.core.metrics import Metrics, RequestKind
from app.web.api import PREFIX

UNTIMED_PATHS = ("/static/", "/healthz", "/metrics")


class Timing:
    """WSGI middleware. A stream or a download is timed until its answer begins."""

    def __init__(self, app: WSGIApplication, metrics: Metrics) -> None:
        self._app, self._seconds = app, metrics.seconds

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        answer = self._app(environ, start_response)
        if kind := _kind_of(environ["PATH_INFO"], environ["REQUEST_METHOD"]):
            self._seconds[kind].observe(perf_counter() - started)
        return answer


def _kind_of(path: str, method: str) -> RequestKind | None:
    if path.startswith(PREFIX):
        return "move" if method == "POST" and path.endswith("/moves") else "api"
    return None if path.startswith(UNTIMED_PATHS) else "page"
