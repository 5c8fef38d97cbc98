"""Every setting, read from `AFTERGLOW_*` environment variables. None is needed to start."""

import ipaddress
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

PREFIX = "AFTERGLOW_"
MIN_SECRET_KEY_LENGTH = 16
MAX_PROXIES = 9
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class SetupError(Exception):
    """The site cannot start. The message names the fix."""


def postgres_url(text: str) -> str:
    """Returns a PostgreSQL URL in the form that SQLAlchemy needs, or raises `ValueError`."""
    scheme, _, rest = text.partition("://")
    if scheme not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise ValueError
    return f"postgresql+psycopg://{rest}"


def _public_url(text: str) -> str:
    parts = urlsplit(text.lower())
    is_web_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    has_more = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if not is_web_address or has_more:
        raise ValueError
    return f"{parts.scheme}://{parts.netloc}"


def _time_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (LookupError, OSError):
        raise ValueError from None


def _networks(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    parts = value.replace(",", " ").split()
    return [ipaddress.ip_network(part, strict=False) for part in parts]


class Settings(BaseSettings):
    """The settings. Each `description` completes the error "AFTERGLOW_NAME must be …"."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, frozen=True)

    data_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())] = Field(
        default_factory=lambda: user_data_path("afterglow"), description="a folder."
    )
    database_url: Annotated[str, AfterValidator(postgres_url)] | None = Field(
        default=None,
        repr=False,
        description="like postgresql://user:password@host/database. Leave it out for SQLite.",
    )
    secret_key: str | None = Field(
        default=None,
        repr=False,
        min_length=MIN_SECRET_KEY_LENGTH,
        description=f"at least {MIN_SECRET_KEY_LENGTH} characters long. "
        "Make one with `openssl rand -hex 32`, or leave it out to have one generated.",
    )
    public_url: Annotated[str, AfterValidator(_public_url)] | None = Field(
        default=None, description="an address without a path, such as https://arcade.example.org."
    )
    proxies: int = Field(
        default=0,
        ge=0,
        le=MAX_PROXIES,
        description=f"the number of proxies before the site, 0 to {MAX_PROXIES}.",
    )
    rate_limits: bool = Field(default=True, description="on or off.")
    picture_url_allow: Annotated[tuple[Network, ...], NoDecode, BeforeValidator(_networks)] = Field(
        default=(), description="a list of networks such as 10.1.0.0/16,192.168.1.0/24."
    )
    timezone: Annotated[str, AfterValidator(_time_zone)] = Field(
        default="UTC", description="an IANA time zone such as Europe/Berlin or America/Los_Angeles."
    )
    google_fonts: bool = Field(default=False, description="on or off.")

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **sources: PydanticBaseSettingsSource
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Takes only the arguments, so that `read_settings` can say which environment is read."""
        return (sources["init_settings"],)

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / "afterglow.sqlite3"

    @property
    def engine_url(self) -> str:
        return self.database_url or f"sqlite:///{self.sqlite_file}"

    def lock_file(self, purpose: str) -> Path:
        """Returns a file that this host's workers share. With PostgreSQL it is a temporary one."""
        if self.database_url:
            return Path(tempfile.gettempdir()) / f"afterglow-{os.getuid()}-{purpose}.lock"
        return self.data_dir / f"{purpose}.lock"


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    """Reads the settings, or raises `SetupError`. A blank variable counts as unset."""
    source = EnvSettingsSource(Settings)
    source.env_vars = {
        name.lower(): value.strip() for name, value in environment.items() if value.strip()
    }
    try:
        return Settings(**source())
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        expected = Settings.model_fields[name].description
        raise SetupError(f"{PREFIX}{name.upper()} must be {expected}") from None


def unknown_settings(environment: Mapping[str, str] = os.environ) -> list[str]:
    """Lists the `AFTERGLOW_*` variables that are no setting, and so probably misspelt."""
    known = {PREFIX + name.upper() for name in Settings.model_fields}
    return sorted(name for name in environment if name.startswith(PREFIX) and name not in known)
