"""Each language has every text, with the source's places, and no error's text is left unmarked."""

import ast
import re

import pytest

from app.accounts.names import validate_name
from app.accounts.options import Options
from app.accounts.rude_names import is_rude
from app.core.translations import BUILT_IN_FOLDER, read_catalog
from app.nicknames import words
from app.ops.extraction import collect_texts, missing_texts
from app.web import javascript, script_text
from tests.support.server import ROOT

PLACE_OR_TAG = re.compile(r"\{\w+\}|</?\w+>")
REFUSALS = {"Problem": 2, "invalid": 1, "busy": 0, "Forbidden": 1, "flash": 0, "done": 0}

FILES = sorted(BUILT_IN_FOLDER.glob("*.po"))
each_language = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


@pytest.fixture(scope="module")
def sources():
    return {(each.context, each.id) for each in collect_texts(ROOT / "app") if each.id}


def places(text):
    return set(PLACE_OR_TAG.findall(text))


def has_other_places(message):
    """A plural form may spell its number out, as Arabic does for two, but not the last one."""
    if not message.pluralizable:
        return places(message.string) != places(message.id)
    wanted = places(message.id[1])
    return places(message.string[-1]) != wanted or any(
        places(form) | {"{count}"} != wanted | {"{count}"} for form in message.string
    )


def test_each_language_has_every_text_with_the_sources_places(sources):
    assert {file.stem for file in FILES} >= {"ar", "de", "es", "fr", "ja"}
    for file in FILES:
        catalog = read_catalog(file)
        listed = {(each.context, each.id) for each in catalog if each.id}
        assert listed ^ sources == set(), f"Run `afterglow translate {file}`."
        assert (file.name, missing_texts(catalog)) == (file.name, [])
        assert [each.id for each in catalog if each.id and has_other_places(each)] == [], file


@each_language
def test_every_word_of_a_generated_nickname_is_a_good_name(file):
    catalog = read_catalog(file)
    for source in (words.ADJECTIVES, words.ANIMALS):
        listed = catalog[source].string.split()
        assert len(set(listed)) >= 30
        assert [word for word in listed if is_rude(validate_name(word), Options())] == []


def test_no_refusal_has_a_bare_text():
    bare = [
        f"{file.relative_to(ROOT)}:{call.lineno}"
        for file in (ROOT / "app").rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in REFUSALS
        for text in call.args[REFUSALS[call.func.id] :][:1]
        if isinstance(text, ast.Constant | ast.JoinedStr)
    ]
    assert bare == []


def test_a_script_gives_each_text_in_the_call_itself():
    for file in (ROOT / "app").rglob("*.js"):
        if file.name != "i18n.js":
            code = script_text.CALL.sub("", javascript.compact(file.name, file.read_bytes()))
            assert not re.findall(r"(?<![\w$])(?:t|tn|tc|tParts)\(.{,40}", code), file
