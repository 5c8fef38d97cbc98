"""Reads what a client sent into a model, or says exactly what is wrong with it."""

import json
import re
from contextlib import suppress
from typing import NoReturn, TypeVar

from flask import Request, request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from werkzeug.exceptions import ClientDisconnected

from app.core import limits
from app.core.problems import Problem, from_validation_error, invalid
from app.rules.messages import Message
from app.web.context import current_request

Model = TypeVar("Model", bound=BaseModel)
PEEKED = "afterglow.body"
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def too_large() -> Problem:
    return Problem(
        413,
        "too_large",
        Message("A request may hold {most} kB at most.", most=limits.MAX_BODY_BYTES // 1024),
    )


def read_body(model: type[Model]) -> Model:
    """Parses and validates the request's JSON body."""
    incoming = current_request()
    data = incoming.environ.get(PEEKED) or _read_bytes(incoming)
    if len(data) > limits.MAX_BODY_BYTES:
        raise too_large()
    if data and incoming.content_type != "application/json" and not incoming.is_json:
        detail = Message("Send the body as JSON, with Content-Type: application/json.")
        raise Problem(415, "unsupported_media_type", detail)
    fields = _parse(data)
    if not isinstance(fields, dict):
        raise invalid("body", Message("The body must be a JSON object."))
    if b"\\u" in data or data.count(b"[") + data.count(b"{") > limits.MAX_JSON_DEPTH:
        _check_nesting_and_text(fields, "", 1)
    return _validate(model, fields)


def peek_body() -> dict[str, object]:
    """Returns the fields of the JSON body, if it is an object, and leaves it for `read_body`."""
    incoming = current_request()
    if PEEKED not in incoming.environ:
        incoming.environ[PEEKED] = _read_bytes(incoming)
    with suppress(ValueError):
        if isinstance(fields := from_json(incoming.environ[PEEKED]), dict):
            return fields
    return {}


def read_query(model: type[Model]) -> Model:
    """Validates the query string. An empty value counts as none, and unknown names are ignored."""
    fields = {name: value for name, value in request.args.items() if value}
    _check_nesting_and_text(
        {name: fields[name] for name in fields.keys() & model.model_fields}, "", 1
    )
    return _validate(model, fields)


def read_headers(model: type[Model]) -> Model:
    """Validates the headers that the model's fields name as their aliases."""
    names = [str(field.alias) for field in model.model_fields.values()]
    return _validate(model, {name: request.headers.get(name, "") for name in names})


def _read_bytes(incoming: Request) -> bytes:
    """Reads the body, up to one byte more than the limit."""
    if incoming.environ.get("wsgi.input_terminated"):
        # gunicorn ends the stream itself, so Werkzeug's slower wrapper is not needed.
        with suppress(OSError):
            return bytes(incoming.environ["wsgi.input"].read(limits.MAX_BODY_BYTES + 1))
        raise ClientDisconnected
    return incoming.get_data(cache=False)


def _parse(data: bytes) -> object:
    with suppress(ValueError):
        return from_json(data, allow_inf_nan=False)
    # The standard library is slower, but says more exactly what is wrong.
    try:
        return json.loads(data.decode(), parse_constant=_refuse_constant)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        detail = Message(
            "The body is not JSON: {value} at character {pos}.",
            value=error.msg.lower(),
            pos=error.pos,
        )
        raise Problem(400, "malformed_json", detail) from None
    except UnicodeDecodeError:
        raise Problem(400, "malformed_json", Message("The body is not UTF-8.")) from None
    except ValueError:
        raise invalid("body", Message("A number in the body is too long.")) from None


def _refuse_constant(name: str) -> NoReturn:
    raise Problem(
        400, "malformed_json", Message("The body is not JSON: {name} is no number.", name=name)
    )


def _too_deep() -> Problem:
    return invalid(
        "body",
        Message("JSON may nest {most} levels at most.", most=limits.MAX_JSON_DEPTH),
        "too_deep",
    )


def _check_nesting_and_text(value: object, path: str, depth: int) -> None:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise invalid(
                path, Message("{path}: text may hold no NUL and no lone surrogate.", path=path)
            )
    elif isinstance(value, dict | list):
        if depth > limits.MAX_JSON_DEPTH:
            raise _too_deep()
        for name, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_nesting_and_text(name, path or "body", depth)
            _check_nesting_and_text(item, f"{path}.{name!s:.40}".lstrip("."), depth + 1)


def _validate(model: type[Model], fields: object) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise from_validation_error(error) from None
