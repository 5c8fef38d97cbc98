"""Each setting's flag, help and limits. A parser raises `ValueError` with what it must be."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from hardware_bridge.config.layout import CHANNELS_PER_PIXEL, MAX_PIXELS, Size
from hardware_bridge.frames.protocol import FORMATS

YES, NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")


class Option(NamedTuple):
    flag: str
    parse: Callable[[str], Any]
    help: str


def parse_switch(text: str) -> bool:
    if text.lower() not in YES + NO:
        raise ValueError("must be yes or no")
    return text.lower() in YES


def whole_number_parser(minimum: int, maximum: int, unit: str = "") -> Callable[[str], int]:
    def parse(text: str) -> int:
        number = re.fullmatch(rf"(\d{{1,9}}) ?(?:{unit})?", text)
        if not number or not minimum <= int(number[1]) <= maximum:
            raise ValueError(f"must be a whole number from {minimum} to {maximum}")
        return int(number[1])

    return parse


def _number_parser(minimum: float, maximum: float, unit: str = "") -> Callable[[str], float]:
    def parse(text: str) -> float:
        number = re.fullmatch(rf"(\d+[.,]?\d*|[.,]\d+) ?(?:{unit[:1]})?", text)
        if not number or not minimum <= (value := float(number[1].replace(",", "."))) <= maximum:
            what = f"a number of {unit}" if unit else "a number"
            raise ValueError(f"must be {what} from {minimum} to {maximum}")
        return value

    return parse


def _pattern_parser(pattern: str, message: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(message)
        return text

    return parse


def _choice_parser(choices: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            *others, last = choices
            raise ValueError(f"must be {', '.join(others)} or {last}")
        return text.lower()

    return parse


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


def _parse_port(text: str) -> str:
    if re.fullmatch(r"\w+://.*|[\d.:]+|[\w.-]+(\.local|:\d+)", text):
        raise ValueError(
            "must be a serial port, such as /dev/ttyUSB0 or COM3, and this is a URL or a network "
            "address. Give lamps on the network as --output ddp://HOST, and the site as --server"
        )
    if not re.fullmatch(r"[^\0]{1,255}", text):
        raise ValueError("must be a port's name, of at most 255 characters")
    return text


def _parse_size(text: str) -> Size:
    sides = re.fullmatch(r"(\d{1,5})\s*[xX×*]\s*(\d{1,5})", text)
    if not sides or not 0 < int(sides[1]) * int(sides[2]) <= MAX_PIXELS:
        raise ValueError(f"must be WIDTHxHEIGHT, such as 16x16, with 1 to {MAX_PIXELS:,} pixels")
    return Size(int(sides[1]), int(sides[2]))


def _parse_rotation(text: str) -> int:
    return int(_choice_parser(("0", "90", "180", "270"))(text.removesuffix("°")))


def _parse_order(text: str) -> str:
    if sorted(text.lower()) not in (sorted("rgb"), sorted("rgbw")):
        raise ValueError("must name each channel once, such as grb or grbw")
    return text.lower()


def _parse_path(text: str) -> Path:
    if not re.fullmatch(r"[^\0]{1,1000}", text):
        raise ValueError("must be a file's name, of at most 1,000 characters")
    return Path(text)


SITE_OPTIONS = {
    "server": Option("--server", _parse_server, "the site's address"),
    "wall": Option(
        "--wall",
        _pattern_parser(r"[\w-]{1,64}", "must be a name from `afterglow wall list`"),
        "the wall's name",
    ),
    "key": Option(
        "--key",
        _pattern_parser(r"[!-~]{1,200}", "must be the last line that `afterglow wall add` printed"),
        "the wall's key, with which the bridge counts as connected and always gets a stream",
    ),
    "silence": Option(
        "--silence",
        _number_parser(1, 600, "seconds"),
        "seconds without a word before the server counts as lost",
    ),
}
SERIAL_OPTIONS = {
    "serial": Option("--port", _parse_port, "the serial port, such as /dev/ttyUSB0 or COM3"),
    "baud": Option("--baud", whole_number_parser(300, 4_000_000), "the line's speed"),
    "invert": Option("--invert", parse_switch, "send 0 for a lit lamp, for active-low relays"),
    "format": Option(
        "--format", _choice_parser(FORMATS), "raw for three bytes a frame, hex for a line of text"
    ),
    "reset_wait": Option(
        "--reset-wait",
        _number_parser(0, 60, "seconds"),
        "seconds from opening the port to the first frame",
    ),
}
LAYOUT_OPTIONS = {
    "show": Option(
        "--show",
        _choice_parser(("windows", "screen")),
        "windows for the 8x3 picture, screen for every game at the hardware's own size",
    ),
    "size": Option("--size", _parse_size, "the hardware's pixels, as WIDTHxHEIGHT"),
    "serpentine": Option("--serpentine", parse_switch, "every second row runs backwards"),
    "columns": Option("--columns", parse_switch, "the wire runs down columns, not along rows"),
    "map": Option("--map", _parse_path, "a file with each window's pixel number"),
    "rotate": Option("--rotate", _parse_rotation, "turn the picture clockwise: 90, 180 or 270"),
    "flip": Option(
        "--flip",
        _choice_parser(("none", "horizontal", "vertical", "both")),
        "mirror the picture: horizontal, vertical or both",
    ),
    "pixel": Option(
        "--pixel", _choice_parser(CHANNELS_PER_PIXEL), "rgb, rgbw, or mono for a dimmer pack"
    ),
    "order": Option("--order", _parse_order, "the order of a pixel's channels, such as grb"),
    "start_channel": Option(
        "--start-channel", whole_number_parser(1, 1_000_000), "the first pixel's first channel"
    ),
    "brightness": Option("--brightness", whole_number_parser(1, 100, "%"), "in per cent"),
    "gamma": Option("--gamma", _number_parser(1, 3), "2.2 deepens colours that look pale on LEDs"),
    "fade": Option(
        "--fade", _number_parser(0, 2, "seconds"), "seconds that a lamp takes to go out"
    ),
}
MAT_OPTIONS = {
    "mats": Option(
        "--mats",
        parse_switch,
        "play from the dance mats and gamepads on this computer; needs --key",
    ),
    "mats_file": Option("--mats-file", _parse_path, "where the mats' arrows are remembered"),
}
