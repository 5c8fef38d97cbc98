"""Every setting, read from the environment. None is needed to start."""

import ipaddress
import os
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

PREFIX = "AFTERGLOW_"
SHORTEST_SECRET_KEY = 16
MOST_PROXIES = 9
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class SetupError(Exception):
    """The site cannot start. The message names the fix."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path = field(default_factory=lambda: user_data_path("afterglow"))
    database_url: str | None = field(default=None, repr=False)
    secret_key: str | None = field(default=None, repr=False)
    public_url: str | None = None
    proxies: int = 0
    rate_limits: bool = True
    picture_url_allow: tuple[Network, ...] = ()
    google_fonts: bool = False

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / "afterglow.sqlite3"

    @property
    def engine_url(self) -> str:
        return self.database_url or f"sqlite:///{self.sqlite_file}"

    def lock_file(self, purpose: str) -> Path:
        """A file that this host's workers share. With PostgreSQL there is no data folder."""
        if self.database_url:
            return Path(tempfile.gettempdir()) / f"afterglow-{os.getuid()}-{purpose}.lock"
        return self.data_dir / f"{purpose}.lock"


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    values = {}
    for setting in fields(Settings):
        name = PREFIX + setting.name.upper()
        if text := environment.get(name, "").strip():
            try:
                values[setting.name] = READERS[setting.name](text)
            except ValueError as error:
                raise SetupError(f"{name} {error}") from None
    return Settings(**values)


def unknown_settings(environment: Mapping[str, str] = os.environ) -> list[str]:
    known = {PREFIX + setting.name.upper() for setting in fields(Settings)}
    return sorted(name for name in environment if name.startswith(PREFIX) and name not in known)


def postgres_url(text: str) -> str:
    scheme, _, rest = text.partition("://")
    if scheme not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise ValueError(
            "must look like postgresql://user:password@host/database. Leave it out for SQLite."
        )
    return f"postgresql+psycopg://{rest}"


def _secret_key(text: str) -> str:
    if len(text) < SHORTEST_SECRET_KEY:
        raise ValueError(
            f"must have at least {SHORTEST_SECRET_KEY} characters. "
            "Make one with `openssl rand -hex 32`, or leave it out to have one generated."
        )
    return text


def _public_url(text: str) -> str:
    try:
        parts = urlsplit(text.lower())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError("must be an address without a path, such as https://arcade.example.org.")
    return f"{parts.scheme}://{parts.netloc}"


def _proxies(text: str) -> int:
    if not (text.isdecimal() and int(text) <= MOST_PROXIES):
        raise ValueError(f"must be the number of proxies before the site, 0 to {MOST_PROXIES}.")
    return int(text)


def _switch(text: str) -> bool:
    if text.lower() not in ("on", "off"):
        raise ValueError(f"must be on or off, not {text!r}.")
    return text.lower() == "on"


def _networks(text: str) -> tuple[Network, ...]:
    parts = [part.strip() for part in text.split(",") if part.strip()]
    try:
        return tuple(ipaddress.ip_network(part, strict=False) for part in parts)
    except ValueError as error:
        raise ValueError(f"must list networks such as 192.168.1.0/24: {error}.") from None


READERS: dict[str, Callable[[str], Any]] = {
    "data_dir": lambda text: Path(text).expanduser().resolve(),
    "database_url": postgres_url,
    "secret_key": _secret_key,
    "public_url": _public_url,
    "proxies": _proxies,
    "rate_limits": _switch,
    "picture_url_allow": _networks,
    "google_fonts": _switch,
}
