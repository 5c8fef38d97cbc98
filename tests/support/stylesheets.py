"""Reads the rules of a stylesheet, for tests on how it is written."""

import re
from typing import NamedTuple


class Rule(NamedTuple):
    prelude: str
    """A selector list, or an at-rule such as `@keyframes name`."""
    parents: tuple[str, ...]
    """The preludes of the rules around it, outermost first."""

    @property
    def selectors(self):
        """The selectors of its list, with each bracketed part replaced by an ellipsis."""
        text = self.prelude
        while (shorter := re.sub(r"\([^()]*\)|\[[^\]]*\]", "…", text)) != text:
            text = shorter
        return [] if text.startswith("@") else [each.strip() for each in text.split(",")]

    @property
    def parent_selectors(self):
        return [each for each in self.parents if not each.startswith("@")]


def read_rules(path):
    """Yields every rule at any depth, except for the steps of keyframes."""
    text, parents = re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL), []
    for before, mark in re.findall(r"([^{};]*)([{};])", text):
        if mark == "{":
            if not any(each.startswith("@keyframes") for each in parents):
                yield Rule(before.strip(), tuple(parents))
            parents.append(before.strip())
        elif mark == "}":
            parents.pop()
