"""Marks text for translation where nobody's language is known yet, as in rules and constants."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Self

PLACE = re.compile(r"\{(\w+)\}")


def fill(text: str, values: Mapping[str, Any], write: Callable[[Any], str]) -> str:
    """Puts each value in its `{place}`. A place with no value stays as it is."""
    return PLACE.sub(lambda it: write(values[it[1]]) if it[1] in values else it[0], text)


class Message(str):
    """An English text that is translated when a page or an error shows it.

    `Message("There are {size} rows.", size=4)` is equal to "There are 4 rows.".
    """

    source: str
    plural: str | None = None
    values: dict[str, Any]

    def __new__(cls, source: str, /, **values: Any) -> Self:
        message = super().__new__(cls, fill(source, values, _in_english))
        message.source, message.values = source, values
        return message

    def __str__(self) -> str:
        """Stays a message, so that an exception's text can be translated too."""
        return self


class PluralMessage(Message):
    """A message whose wording depends on `{count}`."""

    def __new__(cls, source: str, plural: str = "", count: int = 1, /, **values: Any) -> Self:
        message = super().__new__(cls, source if count == 1 else plural, count=count, **values)
        message.source, message.plural = source, plural
        return message


def _in_english(value: object) -> str:
    return f"{value:,}" if type(value) is int else str(value)
