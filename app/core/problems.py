"""Errors that name their cause. The API sends one as a problem document, and a page as text."""

from typing import Any

from pydantic import ValidationError

from app.rules.messages import Message


class Problem(Exception):
    """A request that is refused.

    `code` is stable, for programs. `detail` is for people. `field` names the input at fault.
    """

    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        *,
        field: str | None = None,
        retry_after: int | None = None,
        **extra: Any,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.field = field
        self.retry_after = retry_after
        self.extra = extra


def invalid(field: str, detail: str, code: str = "invalid_field") -> Problem:
    """Returns a 422 for one field."""
    return Problem(422, code, detail, field=field)


def busy(detail: str) -> Problem:
    """Returns a 503 that asks the client to try again soon."""
    return Problem(503, "busy", detail, retry_after=2)


def from_validation_error(
    error: ValidationError, within: tuple[str | int, ...] = (), code: str | None = None
) -> Problem:
    """Returns a 422 for the first fault that pydantic found."""
    fault = error.errors(include_url=False, include_input=False)[0]
    field = ".".join(str(part)[:40] for part in (*within, *fault["loc"])) or "body"
    if fault["type"] == "extra_forbidden":
        return invalid(
            field, Message("{field}: there is no such field.", field=field), code or "unknown_field"
        )
    # The rest is pydantic's English. Only a program gets it: pages check their fields first.
    message = fault["msg"].removeprefix("Value error, ")
    detail = f"{field}: {message[0].lower()}{message[1:]}."
    return invalid(field, detail, code or "invalid_field")
