"""Reads `simonblinks.cfg`.

`configparser` would not do: it forgets line numbers, joins an indented key to the value above,
and refuses a whole file for a fault in a key that belongs to another program.
"""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.config.text_file import read_lines

SECTION = "simonblinks"
QUOTES = {'"': '"', "'": "'", "“": "”", "\u2018": "’", "„": "“"}
HEADING = re.compile(r"\[([^\]]*)\]\s*(?:[#;].*)?")
SETTING = re.compile(r"([\w-]+)\s*([=:]?)\s*(.*)")
COMMENT = re.compile(r"(?:^|\s)[#;].*")


class Entry(NamedTuple):
    """A setting's unparsed value, and the line or flag that gave it."""

    text: str
    location: str


def read_config(
    path: Path, names: Collection[str], repeatable: Collection[str]
) -> dict[str, Entry]:
    """Returns the file's entries for `names`. Other keys and sections are ignored.

    The values of a `repeatable` key are joined with spaces.
    """
    sections: dict[str, dict[str, Entry]] = {"default": {}}
    section = None
    for number, raw_line in enumerate(read_lines(path), start=1):
        line, location = raw_line.strip(), f"{path}, line {number}"
        if heading := HEADING.fullmatch(line):
            section = heading[1].strip().casefold()
            sections.setdefault(section, {})
        elif line.casefold().startswith(f"[{SECTION}") and "]" not in line:
            raise SettingsError(f"{location}: the heading lacks its ]. Write [{SECTION}].")
        elif (setting := SETTING.fullmatch(line)) and section in (None, "default", SECTION):
            name = setting[1].casefold().replace("-", "_")
            if name not in names:
                continue
            if section is None:
                raise SettingsError(f"{location}: put the line [{SECTION}] above this one.")
            if not setting[2]:
                raise SettingsError(f"{location}: write this as `{name} = value`.")
            entry = Entry(_unquote(setting[3], location), location)
            if name in repeatable and (earlier := sections[section].pop(name, None)):
                entry = Entry(f"{earlier.text} {entry.text}".strip(), f"{location} or above")
            _add(sections[section], name, entry)
    if SECTION not in sections:
        raise SettingsError(f"{path}, line 1: the file has no [{SECTION}] section.")
    entries = sections["default"] | sections[SECTION]
    return {name: entry for name, entry in entries.items() if entry.text}


def _add(entries: dict[str, Entry], name: str, entry: Entry) -> None:
    earlier = entries.setdefault(name, entry)
    if earlier.text != entry.text:
        raise SettingsError(
            f"{entry.location}: {name} is already set ({earlier.location}). Keep one."
        )


def _unquote(text: str, location: str) -> str:
    if text[:1] not in QUOTES:
        return COMMENT.sub("", text).strip()
    value, closed, rest = text[1:].partition(QUOTES[text[0]])
    if not closed or COMMENT.sub("", rest).strip():
        raise SettingsError(f"{location}: the quotes must enclose the whole value.")
    return value.strip()
