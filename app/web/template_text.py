"""Translation in templates: `_`, `ngettext` and `pgettext`, and filters for numbers and dates.

A text may hold bare tags, as in `_("Lost it? <a>Use your code</a>", a={"href": url})`. The value
of a tag's name gives its attributes, and `<a2>` is a second link. All else is escaped, so a
translation can bring no markup of its own.
"""

import re
from typing import Any

from babel import dates
from flask import Flask
from markupsafe import Markup, escape

from app.core import i18n
from app.core.i18n import current_locale, current_translations
from app.rules.messages import Message, fill

TAG = re.compile(r"&lt;(/?)((a|b|i|bdi|br|code|kbd|small|span|strong)\d?)&gt;")
UNTRANSLATED_TAGS = ("bdi", "code", "kbd")


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.finalize = lambda value: i18n.translate(value) if isinstance(value, Message) else value
    jinja.globals.update(
        _=_gettext,
        ngettext=_ngettext,
        pgettext=_pgettext,
        current_locale=current_locale,
        language_tag=lambda: i18n.current_language().replace("_", "-"),
        day_names=lambda: dates.get_day_names("abbreviated", "stand-alone", current_locale()),
    )
    jinja.filters.update(
        number=i18n.format_number,
        date=i18n.format_date,
        month=lambda day: i18n.format_date(day, "yMMMM"),
        listed=i18n.format_list,
        translate=i18n.translate,
        name=lambda name: Markup('<bdi translate="no">{}</bdi>').format(i18n.translate(name)),
    )


def _gettext(text: str, /, **values: Any) -> Markup:
    return _render(current_translations().gettext(text), values)


def _pgettext(context: str, text: str, /, **values: Any) -> Markup:
    return _render(current_translations().pgettext(context, text), values)


def _ngettext(singular: str, plural: str, count: int, /, **values: Any) -> Markup:
    text = current_translations().ngettext(singular, plural, count)
    return _render(text, {"count": count, **values})


def _render(text: str, values: dict[str, Any]) -> Markup:
    def write_tag(found: re.Match[str]) -> str:
        slash, key, tag = found.groups()
        attributes = {"translate": "no"} if tag in UNTRANSLATED_TAGS else {}
        attributes |= values.get(key, {})
        pairs = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        # A brace in an attribute must not pass for a place.
        return f"</{tag}>" if slash else f"<{tag}{pairs}>".replace("{", "&#123;")

    def write_value(value: object) -> str:
        return value if isinstance(value, Markup) else escape(i18n.write_value(value))

    return Markup(fill(TAG.sub(write_tag, str(escape(text))), values, write_value))
