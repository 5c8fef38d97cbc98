"""Each language has every text, with the source's places, and no error's text is left unmarked."""

import ast
import re

from app.web import javascript, script_text
from tests.support.server import ROOT

PLACE_OR_TAG = re.compile(r"\{\w+\}|</?\w+>")
REFUSALS = {"Problem": 2, "invalid": 1, "busy": 0, "Forbidden": 1, "flash": 0, "done": 0}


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
