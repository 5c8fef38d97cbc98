"""A refusal that names its cause. The API sends it as a problem document, a page as text."""

from typing import Any


class Problem(Exception):
    """`code` is stable, for programs. `detail` is for people. `field` names the input at fault."""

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
    return Problem(422, code, detail, field=field)


def busy(detail: str) -> Problem:
    return Problem(503, "busy", detail, retry_after=2)
