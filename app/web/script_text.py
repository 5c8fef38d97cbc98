"""Finds the texts that a script marks, and puts a language's own in their place.

So a page loads only its own strings, in only its own language, and looks nothing up.
"""

import json
import re
from collections.abc import Iterator
from gettext import NullTranslations
from typing import NamedTuple

from babel import Locale

TEXT = r'"(?:[^"\\\n]|\\["\\nu])*"'
CALL = re.compile(
    rf"(?<![\w$])(?:(?P<simple>t|tParts)\((?P<text>{TEXT})"
    rf"|(?P<double>tn|tc)\((?P<first>{TEXT}),(?P<second>{TEXT}))"
)
"""Matches a call in code without spare space: see `shared/i18n.js`."""
SAMPLE_COUNTS = (*range(201), 1_000_000)


class ScriptText(NamedTuple):
    source: str
    plural: str | None = None
    context: str | None = None


def find_texts(code: str) -> Iterator[ScriptText]:
    return map(_read, CALL.finditer(code))


def translate_script(code: str, translations: NullTranslations, locale: Locale) -> str:
    # gettext numbers a language's plural forms, where `Intl.PluralRules` names them.
    counts = {locale.plural_form(count): count for count in reversed(SAMPLE_COUNTS)}

    def replace(call: re.Match[str]) -> str:
        source, plural, context = _read(call)
        if context is not None:
            return f"tc(0,{_write(translations.pgettext(context, source))}"
        if plural is None:
            return f"{call['simple']}({_write(translations.gettext(source))}"
        forms = {name: translations.ngettext(source, plural, n) for name, n in counts.items()}
        usual = forms.get("other") or forms["many"]
        return (
            f"tn({_write({k: form for k, form in forms.items() if form != usual})},{_write(usual)}"
        )

    return CALL.sub(replace, code)


def _read(call: re.Match[str]) -> ScriptText:
    if call["simple"]:
        return ScriptText(json.loads(call["text"]))
    first, second = json.loads(call["first"]), json.loads(call["second"])
    return ScriptText(first, second) if call["double"] == "tn" else ScriptText(second, None, first)


def _write(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
