"""Joins a stylesheet with those that it imports, and takes out comments and spare space."""

import posixpath
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import tinycss2
from tinycss2.ast import StringToken, WhitespaceToken

from app.web.javascript import relative_url

# Space beside one of these means nothing.
SEPARATORS = ("{} block", ";", ",")


class Stylesheet:
    """One that is ready to be served. `loads` names the files that it still refers to."""

    def __init__(self, name: str, sources: Mapping[str, bytes]) -> None:
        self._name = name
        self._sources = sources
        self.loads: list[str] = []
        self.code: str = tinycss2.serialize(self._read(name, ()))

    def _read(self, name: str, importers: tuple[str, ...]) -> list[Any]:
        text = self._sources[name].decode("utf-8-sig", errors="replace")
        rules = []
        for rule in tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True):
            if rule.type == "error":
                continue
            imported = _imported_by(rule, name)
            if imported in self._sources and imported not in (*importers, name):
                rules += self._read(imported, (*importers, name))
                continue
            rule.prelude = self._tidy(rule.prelude, name)
            if rule.type == "at-rule":
                rule.prelude.insert(0, WhitespaceToken(0, 0, " "))
            if rule.content:
                rule.content = self._tidy(rule.content, name)
            rules.append(rule)
        return rules

    def _tidy(self, tokens: list[Any], sheet: str) -> list[Any]:
        """Returns tokens without spare space, and with URLs that count from the joined sheet."""
        kept: list[Any] = []
        for token in tokens:
            if token.type == "whitespace":
                if kept and kept[-1].type != "whitespace" and not _is_separator(kept[-1]):
                    kept.append(WhitespaceToken(0, 0, " "))
                continue
            if _is_separator(token) and kept and kept[-1].type == "whitespace":
                kept.pop()
            if name := _file_named(_url_in(token), sheet):
                self.loads.append(name)
                fragment = "".join(_url_in(token).partition("#")[1:])
                url = relative_url(self._name, name) + fragment
                token = tinycss2.parse_one_component_value(f'url("{url}")')
            elif token.type == "function":
                token.arguments = self._tidy(token.arguments, sheet)
            elif token.type.endswith(" block"):
                token.content = self._tidy(token.content, sheet)
            kept.append(token)
        return kept[:-1] if kept and kept[-1].type == "whitespace" else kept


def _is_separator(token: Any) -> bool:
    return (token.value if token.type == "literal" else token.type) in SEPARATORS


def _url_in(token: Any) -> str:
    """Returns the address in `url(…)`, or else an empty string."""
    if token.type == "function" and token.lower_name == "url":
        return "".join(part.value for part in token.arguments if isinstance(part, StringToken))
    return str(token.value) if token.type == "url" else ""


def _file_named(url: str, sheet: str) -> str:
    """Returns the name of the file at a relative URL, or else an empty string."""
    if ":" in url or url.startswith("/") or not (path := urlsplit(url).path):
        return ""
    return posixpath.normpath(posixpath.join(posixpath.dirname(sheet), path))


def _imported_by(rule: Any, sheet: str) -> str:
    """Returns the file of an `@import` that has no condition, or else an empty string."""
    if rule.type != "at-rule" or rule.lower_at_keyword != "import":
        return ""
    match [token for token in rule.prelude if token.type != "whitespace"]:
        case [token]:
            return _file_named(token.value if token.type == "string" else _url_in(token), sheet)
    return ""
