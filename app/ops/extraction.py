"""Collects the texts that Python, templates and scripts mark, and writes them to PO files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, extract, pofile
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from app.core.translations import read_catalog
from app.web import javascript, script_text
from app.web.script_text import ScriptText

PLURAL_CALLS = ("ngettext", "PluralMessage")
CALLS = ("_", "gettext", "Message", "pgettext", *PLURAL_CALLS)


def collect_texts(folder: Path) -> Catalog:
    """Returns every marked text under a folder, with the files that have it."""
    template = Catalog(fuzzy=False)
    for file in sorted(folder.rglob("*.*")):
        for source, plural, context in _texts_in(file):
            location = (file.relative_to(folder).as_posix(), 0)
            known = template.get(source, context)
            if known and known.id != (key := (source, plural) if plural else source):
                raise ValueError(f"{file} has {key!r}, and another file {known.id!r}")
            template.add(
                (source, plural) if plural else source, locations=[location], context=context
            )
    return template


def update_file(file: Path, template: Catalog) -> int:
    """Makes or updates a language's PO file, and returns how many of its texts are still to do."""
    catalog = Catalog(
        file.stem, project="Afterglow", fuzzy=False, header_comment="", charset="utf-8"
    )
    if file.exists():
        catalog = read_catalog(file)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalog:
        message.flags &= {"fuzzy"}
        message.locations = message.locations[:1]
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as new:
        pofile.write_po(new, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    return len(missing_texts(catalog))


def missing_texts(catalog: Catalog) -> list[str]:
    return [
        str(message.id)
        for message in catalog
        if message.id
        and (message.fuzzy or not all(message.string if message.pluralizable else [message.string]))  # type: ignore[arg-type]
    ]


def _texts_in(file: Path) -> Iterator[ScriptText]:
    if file.suffix == ".js":
        yield from script_text.find_texts(javascript.compact(file.name, file.read_bytes()))
    elif file.suffix == ".html":
        tree = Environment().parse(file.read_text(encoding="utf-8"))
        yield from _read_calls((name, texts) for _, name, texts in extract_from_ast(tree, CALLS))
    elif file.suffix == ".py":
        with file.open("rb") as source:
            calls = list(extract.extract_python(source, dict.fromkeys(CALLS), (), {}))
        yield from _read_calls((str(name), texts) for _, name, texts, _ in calls)


def _read_calls(calls: Iterator[tuple[str, Any]]) -> Iterator[ScriptText]:
    for name, texts in calls:
        first, second, *_ = [*(texts if isinstance(texts, tuple) else (texts,)), None]
        if first and name in PLURAL_CALLS:
            yield ScriptText(first, second)
        elif first:
            yield ScriptText(second, None, first) if name == "pgettext" else ScriptText(first)
