"""Puts text, numbers, dates and lists into the request's language. Outside one, that is English.

A text names its places, as in `gettext("{name} has won.", name=name)`. A number, a date, a list
or a `Message` in a place is written in the language too.
"""

import re
from collections.abc import Sequence
from datetime import date
from gettext import NullTranslations
from typing import Any

from babel import Locale, dates, lists, numbers
from flask import current_app, has_request_context
from flask_babel import get_locale

from app.core.translations import SOURCE_LANGUAGE
from app.rules.messages import Message, fill

ENGLISH = Locale(SOURCE_LANGUAGE)
ENGLISH_FORMATS = Locale("en", "GB")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_UNTRANSLATED = NullTranslations()


def current_locale() -> Locale:
    return (has_request_context() and get_locale()) or ENGLISH


def current_language() -> str:
    """Returns the language's name as a file has it, such as `de` or `pt_BR`."""
    return str(current_locale())


def current_translations() -> NullTranslations:
    if not has_request_context():
        return _UNTRANSLATED
    found: NullTranslations = current_app.extensions["translations"].of(current_language())
    return found


def gettext(text: str, /, **values: Any) -> str:
    return fill(current_translations().gettext(text), values, write_value)


def pgettext(context: str, text: str, /, **values: Any) -> str:
    """Translates a text that means different things in different contexts, such as "Play"."""
    return fill(current_translations().pgettext(context, text), values, write_value)


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """Translates a text whose wording depends on `{count}`."""
    text = current_translations().ngettext(singular, plural, count)
    return fill(text, {"count": count, **values}, write_value)


def translate(text: str) -> str:
    """Translates a `Message`. Any other text stays as it is."""
    if not isinstance(text, Message):
        return text
    found = current_translations()
    if text.plural is None:
        return fill(found.gettext(text.source), text.values, write_value)
    return fill(
        found.ngettext(text.source, text.plural, text.values["count"]), text.values, write_value
    )


def write_value(value: object) -> str:
    if isinstance(value, Message):
        return translate(value)
    if isinstance(value, int | float):
        return format_number(value)
    if isinstance(value, date):
        return format_date(value)
    if isinstance(value, list | tuple):
        return format_list(value)
    return isolate(str(value))


def isolate(text: str) -> str:
    """Keeps a name in its place inside a sentence that may run the other way."""
    is_mixed = current_locale().text_direction == "rtl" or RIGHT_TO_LEFT.search(text)
    return f"\u2068{text}\u2069" if is_mixed and text else text


def format_number(value: float) -> str:
    return numbers.format_decimal(value, locale=_formats())


def format_date(day: date, parts: str = "yMMMd") -> str:
    """Writes a day, such as "4 Mar 2026". `parts` is a CLDR skeleton: `yMMMM` is "March 2026"."""
    return dates.format_skeleton(parts, day, locale=_formats())


def format_list(items: Sequence[object]) -> str:
    """Writes a list, such as "Ada, Bo and Cy"."""
    return lists.format_list([write_value(each) for each in items], locale=_formats())


def _formats() -> Locale:
    return ENGLISH_FORMATS if (locale := current_locale()) == ENGLISH else locale
