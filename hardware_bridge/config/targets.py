"""Parses the URLs of `--output`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qsl, urlsplit

from hardware_bridge.config.options import LAYOUT_OPTIONS, parse_switch, whole_number_parser

MAX_OUTPUTS = 16
MULTICAST = "multicast"
"""In place of a host, this sends each sACN universe to its own multicast group."""
DEFAULT_PRIORITY = 100


class ProtocolFacts(NamedTuple):
    port: int
    universes: range
    is_sent_from_port: bool = False
    """Whether packets must also come from `port`. Some Art-Net nodes take no others."""


PROTOCOLS = {
    "ddp": ProtocolFacts(4048, range(0)),
    "sacn": ProtocolFacts(5568, range(1, 64_000)),
    "artnet": ProtocolFacts(6454, range(32_768), is_sent_from_port=True),
}


@dataclass(frozen=True)
class Target:
    url: str
    protocol: str
    host: str
    port: int
    universe: int
    priority: int
    layout: dict[str, Any]
    """The layout settings that the URL gives, for this output alone."""

    def __str__(self) -> str:
        return self.url


def parse_targets(text: str) -> tuple[Target, ...]:
    """Parses URLs that stand apart by spaces or commas. Raises `ValueError` for a bad one."""
    urls = dict.fromkeys(re.split(r"[,;]?\s+|[,;](?=\w+://)", text.strip()))
    if len(urls) > MAX_OUTPUTS:
        raise ValueError(f"may be given {MAX_OUTPUTS} times at most")
    return tuple(_parse_target(url) for url in urls)


def _parse_target(text: str) -> Target:
    url = _split_url(text)
    facts = PROTOCOLS[url.scheme]
    if url.hostname == MULTICAST and url.scheme != "sacn":
        raise ValueError(f"{text} needs a host, since only sACN has multicast")
    values = _parse_query(text, url)
    universe = values.pop("universe", facts.universes.start)
    priority = values.pop("priority", DEFAULT_PRIORITY)
    host, port = url.hostname or "", url.port or facts.port
    return Target(text, url.scheme, host, port, universe, priority, values)


def _split_url(text: str) -> SplitResult:
    try:
        url = urlsplit(text)
        host = (url.hostname or "").encode("idna")
        is_valid = host and url.scheme in PROTOCOLS and url.port != 0 and url.path in ("", "/")
    except ValueError:
        is_valid = False
    if not is_valid or len(text) > 1000 or re.search(r"[\0-\x1f\x7f@#]", text):
        raise ValueError(
            "must be ddp://HOST[:PORT], sacn://HOST[:PORT]?universe=1 or "
            f"artnet://HOST[:PORT]?universe=0, not {text[:80]!r}"
        )
    return url


def _parse_query(text: str, url: SplitResult) -> dict[str, Any]:
    parsers: dict[str, Callable[[str], Any]] = {}
    if universes := PROTOCOLS[url.scheme].universes:
        parsers["universe"] = whole_number_parser(universes[0], universes[-1])
    if url.scheme == "sacn":
        parsers["priority"] = whole_number_parser(0, 200)
    parsers |= {name: option.parse for name, option in LAYOUT_OPTIONS.items()}
    values = {}
    for key, value in parse_qsl(url.query, keep_blank_values=True):
        name = key.lower().replace("-", "_")
        if name not in parsers:
            raise ValueError(f"{text} has no setting {key!r}. It takes {', '.join(parsers)}")
        if name in values:
            raise ValueError(f"{text} gives {name} twice")
        try:
            values[name] = parsers[name](value or ("yes" if parsers[name] is parse_switch else ""))
        except ValueError as error:
            raise ValueError(f"{text}: {name} {error}") from error
    return values
