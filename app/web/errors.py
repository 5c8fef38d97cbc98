"""Every failure as a problem document for the API, and as a page for people."""

import json
import logging
from contextlib import suppress
from http import HTTPStatus
from typing import NotRequired

from flask import Flask, Response, make_response, render_template, request
from flask_login import logout_user
from flask_wtf.csrf import CSRFError
from sqlalchemy.orm.exc import ObjectDeletedError
from typing_extensions import TypedDict
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.wrappers import Response as AnyResponse

from app.core.i18n import translate
from app.core.metrics import ErrorKind
from app.core.problems import Problem
from app.core.site import current_site
from app.db.database import StorageUnavailable
from app.db.session import session_in_use
from app.rules.messages import Message
from app.web.api import is_api_request
from app.web.bodies import too_large

log = logging.getLogger(__name__)

FOREIGN_KEY_VIOLATIONS = ("SQLITE_CONSTRAINT_FOREIGNKEY", "23503")


class ProblemDocument(TypedDict):
    """An error, by RFC 9457.

    `code` is stable. `field` names the input at fault. A move's 409 carries the current `play`.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    field: NotRequired[str]


def init_app(app: Flask) -> None:
    app.register_error_handler(Exception, _handle_error)


def _handle_error(error: Exception) -> AnyResponse:
    problem = _as_problem(error)
    if kind := _counted_as(problem):
        current_site.metrics.errors[kind].inc()
    if session := session_in_use():
        with suppress(StorageUnavailable):
            session.rollback()
    if is_api_request() or request.path == "/healthz":
        response = _document(problem)
    else:
        response = make_response(_page(problem), problem.status)
    if problem.retry_after:
        response.headers["Retry-After"] = str(problem.retry_after)
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
    return response


def _counted_as(problem: Problem) -> ErrorKind | None:
    """Returns the kind of an error that the site's host may want to know of."""
    if problem.status == 503:
        return "storage" if problem.code == "storage_unavailable" else "busy"
    if problem.status == 429:
        return "limit"
    return "fault" if problem.status >= 500 else None


def _page(problem: Problem) -> str:
    with suppress(StorageUnavailable):
        return render_template("error.html", problem=problem)
    logout_user()  # Only for this page, which then needs no database.
    return render_template("error.html", problem=problem)


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, StorageUnavailable):
        detail = Message("The site cannot reach its storage just now. Try again in a moment.")
        return Problem(503, "storage_unavailable", detail, retry_after=2)
    if isinstance(error, ObjectDeletedError) or _refers_to_missing_row(error):
        return Problem(
            409, "just_deleted", Message("Something that this needs was deleted a moment ago.")
        )
    if isinstance(error, CSRFError):
        detail = Message(
            "That form was out of date, or cookies are blocked. Reload it and try again."
        )
        return Problem(400, "stale_form", detail)
    if isinstance(error, HTTPException) and error.code:
        return _from_http(error, HTTPStatus(error.code))
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return Problem(
        500, "server_error", Message("Something went wrong on the server. It has been logged.")
    )


def _refers_to_missing_row(error: Exception) -> bool:
    cause = getattr(error, "orig", error)
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    return code in FOREIGN_KEY_VIOLATIONS


def _from_http(error: HTTPException, status: HTTPStatus) -> Problem:
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return too_large()
    detail = (
        Message("There is nothing at this address.")
        if status.value == 404
        else Message("This address does not take that kind of request.")
        if status.value == 405
        else str(error.description)
    )
    return Problem(status.value, status.name.lower(), detail)


def _document(problem: Problem) -> Response:
    document = {
        "type": "about:blank",
        "title": HTTPStatus(problem.status).phrase,
        "status": problem.status,
        "code": problem.code,
        "detail": translate(problem.detail),
        **({"field": problem.field} if problem.field else {}),
        **problem.extra,
    }
    return Response(json.dumps(document), problem.status, content_type="application/problem+json")
