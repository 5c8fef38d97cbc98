"""Keeps search engines from every page and answer but those that are marked as naming nobody."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Response

from app.web.context import current_request

View = TypeVar("View", bound=Callable[..., Any])
_indexable: set[object] = set()


def indexable(view: View) -> View:
    """Marks a view whose page shows a search engine no player's name."""
    _indexable.add(view)
    return view


def init_app(app: Flask) -> None:
    @app.after_request
    def forbid_indexing(response: Response) -> Response:
        request = current_request()
        is_fetched = request.method in ("GET", "HEAD") and request.endpoint != "static"
        if is_fetched and app.view_functions.get(request.endpoint or "") not in _indexable:
            response.headers["X-Robots-Tag"] = "noindex"
        return response
