"""Reads the text files that people write: the settings, maps and the file of mats."""

import unicodedata
from pathlib import Path

from hardware_bridge.config.errors import SettingsError

MAX_FILE_BYTES = 100_000


def read_lines(path: Path, max_bytes: int = MAX_FILE_BYTES) -> list[str]:
    """Returns the lines of a UTF-8 file, without the invisible characters that pasting adds."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > max_bytes:
        raise SettingsError(f"{path} is over {max_bytes:,} bytes. Is it the right file?")
    lines = []
    for number, line in enumerate(data.splitlines(), start=1):
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise _not_text(path, number) from error
        if "\0" in text:
            raise _not_text(path, number)
        lines.append("".join(filter(_is_visible, text)))
    return lines


def _not_text(path: Path, line: int) -> SettingsError:
    return SettingsError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.")


def _is_visible(character: str) -> bool:
    return character == "\t" or unicodedata.category(character) not in ("Cf", "Cc")
