"""The settings, each with its flag, file key, default and limits. Flags override the file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from hardware_bridge.config_file import Entry, SettingsError, read_config
from hardware_bridge.protocol import FORMATS

DEFAULT_FILE = Path("simonblinks.cfg")


@dataclass(frozen=True)
class Settings:
    server: str = "http://127.0.0.1:8000"
    wall: str = ""
    serial: str = ""
    key: str = ""
    format: str = "raw"
    reset_wait: float = 2.0
    silence: float = 12.0


def _parse_server(text: str) -> str:
    address = text if "://" in text else f"http://{text}"
    try:
        url = urlsplit(address)
        host = (url.hostname or "").encode("idna")
        is_valid = host and url.scheme in ("http", "https") and url.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or re.search(r"[\s\0-\x1f\x7f@?#]", address):
        raise ValueError("must be the site's address, such as http://192.168.1.20:8000")
    return address.rstrip("/")


def _pattern_parser(pattern: str, message: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(message)
        return text

    return parse


def _parse_format(text: str) -> str:
    if text.lower() not in FORMATS:
        raise ValueError(f"must be {' or '.join(FORMATS)}")
    return text.lower()


def _seconds_parser(minimum: float, maximum: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        number = re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+) ?s?", text)
        if not number or not minimum <= (value := float(number[1].replace(",", "."))) <= maximum:
            raise ValueError(f"must be a number of seconds from {minimum} to {maximum}")
        return value

    return parse


class Option(NamedTuple):
    flag: str
    parse: Callable[[str], Any]
    help: str


OPTIONS = {
    "server": Option("--server", _parse_server, "the site's address"),
    "wall": Option(
        "--wall",
        _pattern_parser(r"[\w-]{1,64}", "must be a name from `afterglow wall list`"),
        "the wall's name",
    ),
    "serial": Option(
        "--port",
        _pattern_parser(r"[^\0]{1,255}", "must be a port's name, of at most 255 characters"),
        "the serial port, such as /dev/ttyUSB0 or COM3",
    ),
    "key": Option(
        "--key",
        _pattern_parser(r"[!-~]{1,200}", "must be the last line that `afterglow wall add` printed"),
        "the wall's key, which gets a stream even when the site's are all taken",
    ),
    "format": Option(
        "--format", _parse_format, "raw for three bytes a frame, hex for a line of text"
    ),
    "reset_wait": Option(
        "--reset-wait", _seconds_parser(0, 60), "seconds from opening the port to the first frame"
    ),
    "silence": Option(
        "--silence",
        _seconds_parser(1, 600),
        "seconds without a word before the server counts as lost",
    ),
}


def load_settings(flags: Mapping[str, str | None], path: Path | None) -> Settings:
    """Reads the file, applies the flags over it, and validates the result."""
    if path is None and DEFAULT_FILE.exists():
        path = DEFAULT_FILE
    entries = read_config(path, OPTIONS) if path else {}
    for name, option in OPTIONS.items():
        if (text := flags.get(name)) is not None:
            entries[name] = Entry(text, option.flag)
    values = {}
    for name, entry in entries.items():
        try:
            values[name] = OPTIONS[name].parse(entry.text)
        except ValueError as error:
            raise SettingsError(f"{entry.location}: {name} {error}.") from error
    return Settings(**values)
