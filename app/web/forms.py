"""Runs a form's submission, and shows a refusal beside the field at fault."""

from collections.abc import Callable
from typing import Any

from flask import make_response, render_template, request
from flask_wtf import FlaskForm
from werkzeug.wrappers import Response

from app.core.problems import Problem


def request_key() -> str:
    """Returns what two submissions of one rendered form share, and other forms do not."""
    return request.form.get("request_key") or request.form.get("csrf_token", "")


def handle_form(
    submitted: FlaskForm, on_submit: Callable[[], Response], template: str, **context: Any
) -> Response:
    """Calls `on_submit` for a valid POST. Otherwise renders the page, with any errors."""
    status, retry_after = 200, None
    if submitted.validate_on_submit():
        try:
            return on_submit()
        except Problem as problem:
            status, retry_after = problem.status, problem.retry_after
            is_own_field = problem.field and problem.field in submitted
            errors = submitted[problem.field].errors if is_own_field else submitted.form_errors
            errors.append(problem.detail)
    elif submitted.is_submitted():
        status = 422
    page = make_response(render_template(template, **{"form": submitted, **context}), status)
    page.retry_after = retry_after
    return page
