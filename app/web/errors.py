"""Every failure as a problem document for the API, and as a page for people."""

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import NotRequired

from flask import Flask, Response, g, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from typing_extensions import TypedDict
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.wrappers import Response as AnyResponse

from app.core.problems import Problem
from app.db.database import StorageUnavailable
from app.plays.documents import PlayDocument
from app.web.api import PREFIX, to_json
from app.web.bodies import too_large
from app.web.context import caller, here

log = logging.getLogger(__name__)


class ProblemDocument(TypedDict):
    """RFC 9457. `code` is stable. `field` names the input at fault. A 409 carries the `play`."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    field: NotRequired[str]
    play: NotRequired[PlayDocument]


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _answer)


def _answer(error: Exception) -> AnyResponse:
    problem = _as_problem(error)
    if request.path.startswith((PREFIX, "/healthz")):
        response = _document(problem)
    elif problem.code == "log_in_first":
        return redirect(
            url_for("accounts.log_in", next=here() if request.method == "GET" else "/account")
        )
    else:
        if problem.status < 500:
            with suppress(StorageUnavailable):
                caller()
        g.setdefault("player", None)  # The page must not need the database.
        response = make_response(render_template("error.html", problem=problem), problem.status)
    if problem.retry_after:
        response.headers["Retry-After"] = str(problem.retry_after)
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
    return response


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, StorageUnavailable):
        detail = "The site cannot reach its storage just now. Try again in a moment."
        return Problem(503, "storage_unavailable", detail, retry_after=2)
    if isinstance(error, CSRFError):
        detail = "That form was out of date, or cookies are blocked. Reload it and try again."
        return Problem(400, "stale_form", detail)
    if isinstance(error, HTTPException) and error.code:
        return _from_http(error, HTTPStatus(error.code))
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return Problem(500, "server_error", "Something went wrong on the server. It has been logged.")


def _from_http(error: HTTPException, status: HTTPStatus) -> Problem:
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return too_large()
    detail = "There is nothing at this address." if status.value == 404 else str(error.description)
    return Problem(status.value, status.name.lower(), detail)


def _document(problem: Problem) -> Response:
    document = {
        "type": "about:blank",
        "title": HTTPStatus(problem.status).phrase,
        "status": problem.status,
        "code": problem.code,
        "detail": problem.detail,
        **({"field": problem.field} if problem.field else {}),
        **problem.extra,
    }
    return Response(to_json(document), problem.status, content_type="application/problem+json")
