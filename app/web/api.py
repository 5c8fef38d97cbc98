"""Declares an API route once, for validation and for the OpenAPI document alike."""

import functools
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Blueprint, Response
from pydantic import BaseModel

from app.web.bodies import read_body, read_query

PREFIX = "/api/v1"
View = TypeVar("View", bound=Callable[..., Any])
to_json = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    view: Callable[..., Any]
    returns: type | None
    status: int
    body: type[BaseModel] | None
    query: type[BaseModel] | None
    media_type: str
    more: dict[str, Any]
    """Merged into the operation's OpenAPI entry."""


class Api(Blueprint):
    def __init__(self, feature: str) -> None:
        super().__init__(f"{feature}_api", __name__, url_prefix=PREFIX)
        self.feature = feature
        self.operations: list[Operation] = []

    def operation(
        self,
        request_line: str,
        returns: type | None = None,
        *,
        status: int = 200,
        body: type[BaseModel] | None = None,
        query: type[BaseModel] | None = None,
        media_type: str = "application/json",
        more: dict[str, Any] | None = None,
    ) -> Callable[[View], View]:
        """The view is given `body` and `query` as models, and returns a document or a response."""
        method, path = request_line.split()

        def register(view: View) -> View:
            @functools.wraps(view)
            def answer(**arguments: Any) -> Response:
                if query:
                    arguments["query"] = read_query(query)
                if body:
                    arguments["body"] = read_body(body)
                result = view(**arguments)
                if isinstance(result, Response):
                    return result
                text = b"" if result is None else to_json(result).encode()
                return Response(text, status, content_type="application/json")

            self.add_url_rule(path, view_func=answer, methods=[method])
            self.operations.append(
                Operation(method, path, view, returns, status, body, query, media_type, more or {})
            )
            return view

        return register
