"""Serves the site under the path of its public URL, whether or not a proxy strips that path."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.routing import Map


class PathPrefix:
    def __init__(self, application: WSGIApplication, prefix: str, routes: Map) -> None:
        self._application, self._prefix, self._routes = application, prefix, routes

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("SCRIPT_NAME", "") + environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{self._prefix}/"):
            rest = path.removeprefix(self._prefix) or "/"
            # Under "/play", the path "/play/chess" has had its prefix stripped already.
            if self._has_route(rest) or not self._has_route(path):
                path = rest
        environ["SCRIPT_NAME"], environ["PATH_INFO"] = self._prefix, path
        return self._application(environ, start_response)

    def _has_route(self, path: str) -> bool:
        """Says whether a route has this path, other than those that take any first segment."""
        try:
            rule, _ = self._routes.bind("").match(path, return_rule=True)
        except HTTPException as refusal:
            return not isinstance(refusal, NotFound)
        return not rule.rule.startswith("/<")
