"""Column types."""

from typing import Any

import pydantic_core
from pydantic_core import from_json
from sqlalchemy import Dialect, Text, TypeDecorator

PER_MOVE = {"per_move": True}
"""The `info` of a play's column that any move may change. No index may cover such a column."""

__all__ = ["PER_MOVE", "JsonText", "from_json", "to_json"]


def to_json(value: object) -> str:
    """Writes compact JSON, several times faster than the standard library."""
    return pydantic_core.to_json(value).decode()


class JsonText(TypeDecorator[Any]):
    """JSON in a text column, so that both databases store the same bytes."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return to_json(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return from_json(value)
