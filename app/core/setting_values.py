"""Turns the text of single settings into their values. A wrong one raises `ValueError`."""

import ipaddress
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from sqlalchemy.exc import ArgumentError
from tzlocal import get_localzone_name

from app.core.limits import adjustable
from app.core.links import is_loopback
from app.db.engine import parse_url

PREFIX = "AFTERGLOW_"
POSTGRES_SCHEMES = ("postgres", "postgresql", "postgresql+psycopg")
FRAME_ANCESTOR = re.compile(
    r"\*|self|'self'|(https?://)?(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:([0-9]{1,5}|\*))?",
    re.IGNORECASE | re.ASCII,
)


class SetupError(Exception):
    """The site cannot start. The message names the fix."""


def postgres_url(text: str) -> str:
    """Returns a PostgreSQL URL in the form that SQLAlchemy needs, or raises `ValueError`."""
    scheme, _, rest = text.partition("://")
    # After a raw @, the rest of a password would be taken for the host, and shown in errors.
    if scheme not in POSTGRES_SCHEMES or re.match(r"[^:/]*:[^@]*@([^=]*|[^/?]*)@", rest):
        raise ValueError
    url = f"postgresql+psycopg://{rest}"
    try:
        parse_url(url)
    except ArgumentError:
        raise ValueError from None
    return url


def parse_backup_dir(text: str) -> str:
    return "off" if text.lower() == "off" else str(Path(text).expanduser().resolve())


def parse_public_url(text: str) -> str:
    parts = urlsplit(text)
    is_web_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    path = parts.path.rstrip("/")
    if not is_web_address or parts.query or parts.fragment or parts.username:
        raise ValueError
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
        raise ValueError
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"


def parse_frame_ancestors(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    sites = [part.rstrip("/") for part in value.replace(",", " ").split()]
    if not all(FRAME_ANCESTOR.fullmatch(site) for site in sites):
        raise ValueError
    return ["'self'" if site == "self" else site for site in sites]


def parse_limit_counts(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    pairs = re.sub(r"\s*=\s*", "=", value).replace(",", " ").upper().split()
    counts = dict(pair.split("=") for pair in pairs)
    if not counts.keys() <= adjustable().keys():
        raise ValueError
    shortest, longest = (
        int(counts.get(name, adjustable()[name].count))
        for name in ("MIN_ROOM_SECONDS", "MAX_ROOM_SECONDS")
    )
    if shortest > longest:
        raise SetupError(f"In {PREFIX}LIMITS, MIN_ROOM_SECONDS is above MAX_ROOM_SECONDS.")
    return counts


def parse_time_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (LookupError, OSError):
        raise ValueError from None


def machine_zone() -> str:
    """Returns this machine's time zone, or UTC if that has no IANA name, as in many containers."""
    try:
        zone = parse_time_zone(get_localzone_name() or "UTC")
    except (LookupError, ValueError):
        return "UTC"
    return "UTC" if zone == "Etc/UTC" else zone  # One name, so that no change of zone is noted.


def parse_networks(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    parts = value.replace(",", " ").split()
    return [ipaddress.ip_network(part, strict=False) for part in parts]


def parse_issuer(text: str) -> str:
    issuer = text.removesuffix("/.well-known/openid-configuration")
    parts = urlsplit(issuer)
    is_safe = parts.scheme == "https" or (parts.scheme == "http" and is_loopback(issuer))
    if not is_safe or not parts.hostname or parts.query or parts.fragment or parts.username:
        raise ValueError
    return issuer


def parse_language(text: str) -> str:
    language, _, region = text.replace("-", "_").partition("_")
    return language.lower() + (region and f"_{region.upper()}")


def parse_game_ids(value: Any) -> Any:
    return re.findall(r"[^\s,;]+", value.lower()) if isinstance(value, str) else value
