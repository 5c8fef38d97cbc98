"""Every setting, read from `AFTERGLOW_*` environment variables. None is needed to start."""

import ipaddress
import os
import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from app.core.limits import adjustable
from app.core.links import LOOPBACK_WARNING, is_loopback
from app.core.setting_values import (
    PREFIX,
    SetupError,
    machine_zone,
    parse_backup_dir,
    parse_frame_ancestors,
    parse_game_ids,
    parse_issuer,
    parse_language,
    parse_limit_counts,
    parse_networks,
    parse_public_url,
    parse_time_zone,
    postgres_url,
)
from app.rules.messages import Message

MIN_SECRET_KEY_LENGTH = 16
MAX_SECRET_FILE_BYTES = 4_096
MAX_PROXIES = 9
MAX_DAYS = 36_500
SQLITE_FILE = "afterglow.sqlite3"
MAX_LIMIT = 1_000_000_000
POSTGRES_URL_FORM = (
    "postgresql://user:password@host/database, with any @ in the password written as %40"
)
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def _line(default: str, length: int) -> Any:
    """Declares a setting that is one line of text."""
    description = f"one line of at most {length} characters."
    return Field(default=default, max_length=length, pattern=r"^\P{Cc}*$", description=description)


class Settings(BaseSettings):
    """The settings. Each `description` completes the error "AFTERGLOW_NAME must be …".

    One with `repr=False` is a secret, which can also come from the file AFTERGLOW_NAME_FILE.
    """

    model_config = SettingsConfigDict(env_prefix=PREFIX, frozen=True)

    data_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())] = Field(
        default_factory=lambda: user_data_path("afterglow"), description="a folder."
    )
    backup_dir: Annotated[str, AfterValidator(parse_backup_dir)] | None = Field(
        default=None, description="a folder, or off."
    )
    database_url: Annotated[str, AfterValidator(postgres_url)] | None = Field(
        default=None,
        repr=False,
        description=f"like {POSTGRES_URL_FORM}. Leave it out for SQLite.",
    )
    secret_key: str | None = Field(
        default=None,
        repr=False,
        min_length=MIN_SECRET_KEY_LENGTH,
        description=f"at least {MIN_SECRET_KEY_LENGTH} characters long. "
        "Make one with `openssl rand -hex 32`, or leave it out to have one generated.",
    )
    metrics_token: str | None = Field(
        default=None,
        repr=False,
        pattern=r"^[ -~]{1,1000}$",
        description="up to 1,000 ASCII characters. Make one with `openssl rand -hex 32`.",
    )
    public_url: Annotated[str, AfterValidator(parse_public_url)] | None = Field(
        default=None,
        description="an address such as https://arcade.example.org or https://example.org/arcade. "
        "Its path may hold letters, digits, dots, dashes and underscores.",
    )
    frame_ancestors: Annotated[
        tuple[str, ...], NoDecode, BeforeValidator(parse_frame_ancestors)
    ] = Field(
        default=(),
        description="a list of sites, with no path, such as https://board.example.org.",
    )
    proxies: int = Field(
        default=0,
        ge=0,
        le=MAX_PROXIES,
        description=f"the number of proxies before the site, 0 to {MAX_PROXIES}.",
    )
    rate_limits: bool = Field(default=True, description="on or off.")
    limits: Annotated[
        dict[str, Annotated[int, Field(ge=1, le=MAX_LIMIT)]],
        NoDecode,
        BeforeValidator(parse_limit_counts),
    ] = Field(
        default={},
        description="a list such as SIGN_UPS_PER_ADDRESS=5000,MAX_VISITORS_PER_WALL=300, with "
        f"counts from 1 to {MAX_LIMIT} and these names: {', '.join(adjustable())}.",
    )
    picture_url_allow: Annotated[tuple[Network, ...], NoDecode, BeforeValidator(parse_networks)] = (
        Field(default=(), description="a list of networks such as 10.1.0.0/16,192.168.1.0/24.")
    )
    timezone: Annotated[str, AfterValidator(parse_time_zone)] = Field(
        default_factory=machine_zone,
        description="an IANA time zone such as Europe/Berlin or America/Los_Angeles.",
    )
    google_fonts: bool = Field(default=False, description="on or off.")
    language: Annotated[str, AfterValidator(parse_language)] = Field(
        default="en", description="a language such as de."
    )
    site_name: str = _line("Afterglow", 40)
    welcome: str = _line("", 200)
    contact: str = _line("", 200)
    imprint: Annotated[str, AfterValidator(lambda text: text.replace("\\n", "\n"))] = Field(
        default="", max_length=4000, description="a web address, or at most 4,000 characters."
    )
    games: Annotated[tuple[str, ...], NoDecode, BeforeValidator(parse_game_ids)] = Field(
        default=(), description="a list of games' ids, with commas between them."
    )
    pictures: bool = Field(default=True, description="on or off.")
    idle_account_days: int | None = Field(
        default=None, ge=30, le=MAX_DAYS, description=f"a number of days from 30 to {MAX_DAYS}."
    )
    log_days: int = Field(
        default=365, ge=1, le=MAX_DAYS, description=f"a number of days from 1 to {MAX_DAYS}."
    )
    access: Annotated[Literal["public", "members"], BeforeValidator(str.lower)] = Field(
        default="public", description="public or members."
    )
    passwords: bool = Field(default=True, description="on or off.")
    oidc_issuer: Annotated[str, AfterValidator(parse_issuer)] | None = Field(
        default=None,
        description="an address such as https://id.example.org/realms/school. "
        "Plain http is allowed only for an issuer on this machine.",
    )
    oidc_client_id: str = _line("", 255)
    oidc_client_secret: str | None = Field(default=None, repr=False, description="text.")
    oidc_name: str = _line("Single sign-on", 40)
    oidc_admin_group: str = _line("", 255)

    @model_validator(mode="after")
    def _check_log_ins(self) -> Self:
        if self.oidc_issuer and not self.oidc_client_id:
            raise SetupError(f"{PREFIX}OIDC_ISSUER needs {PREFIX}OIDC_CLIENT_ID too.")
        if not self.passwords and not self.oidc_issuer:
            raise SetupError(
                f"With {PREFIX}PASSWORDS off, nobody could log in. Set {PREFIX}OIDC_ISSUER."
            )
        return self

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **sources: PydanticBaseSettingsSource
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Takes only the arguments, so that `read_settings` can say which environment is read."""
        return (sources["init_settings"],)

    @property
    def base_path(self) -> str:
        """The path that the site lies under, such as `/arcade`, or an empty string."""
        return urlsplit(self.public_url or "").path

    @property
    def public_origin(self) -> str | None:
        return self.public_url and self.public_url.removesuffix(self.base_path)

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / SQLITE_FILE

    @property
    def backup_folder(self) -> Path | None:
        """Where the nightly backup goes, or None if there is none."""
        if self.backup_dir is None:
            return None if self.database_url else self.data_dir / "backups"
        return None if self.backup_dir == "off" else Path(self.backup_dir)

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
    values = {name.lower(): _unquoted(name, value.strip()) for name, value in environment.items()}
    given = {name: value for name, value in values.items() if value}
    from_files = _read_secret_files(given)
    source.env_vars = given | from_files
    try:
        return Settings(**source())
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        variable, expected = PREFIX + name.upper(), Settings.model_fields[name].description
        if variable.lower() in from_files:
            raise SetupError(f"The text in {variable}_FILE's file must be {expected}") from None
        raise SetupError(f"{variable} must be {expected}") from None


def _secret_variables() -> list[str]:
    return [PREFIX + name.upper() for name, each in Settings.model_fields.items() if not each.repr]


def _read_secret_files(given: Mapping[str, str]) -> dict[str, str]:
    """Returns the secrets that come from files. Both mappings have their names in lower case."""
    secrets = {}
    for variable in _secret_variables():
        if path := given.get(f"{variable}_FILE".lower()):
            if variable.lower() in given:
                raise SetupError(f"Set either {variable} or {variable}_FILE, and not both.")
            secrets[variable.lower()] = _read_secret_file(f"{variable}_FILE", Path(path))
    return secrets


def _read_secret_file(variable: str, path: Path) -> str:
    # No error shows the path, since somebody may have put the secret itself there.
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SECRET_FILE_BYTES + 1)
    except OSError as error:
        raise SetupError(
            f"{variable} must name a file that user {os.getuid()} can read: {error.strerror}."
        ) from None
    with suppress(UnicodeDecodeError):
        if len(data) <= MAX_SECRET_FILE_BYTES and (secret := data.decode("utf-8-sig").strip()):
            return secret
    raise SetupError(
        f"{variable} must name a file that holds the secret alone, "
        f"as 1 to {MAX_SECRET_FILE_BYTES:,} bytes of UTF-8."
    )


def _unquoted(name: str, value: str) -> str:
    """Takes off the quotes that a shell would have, but `docker --env-file` does not."""
    if not re.fullmatch(r"(['\"]).*\1", value, re.DOTALL):
        return value
    bare = value[1:-1].strip()
    if name == f"{PREFIX}DATA_DIR" and (Path(value) / SQLITE_FILE).exists():
        raise SetupError(
            f"The site's data is in {Path(value).resolve()}, whose name has quotes in it. "
            f"Move that folder to {bare}."
        )
    # Any text is a good key, and without its quotes it would be another one.
    return value if bare and name == f"{PREFIX}SECRET_KEY" else bare


def list_warnings(settings: Settings, environment: Mapping[str, str] = os.environ) -> list[str]:
    """Lists what is allowed, but probably not meant."""
    known = {PREFIX + name.upper() for name in Settings.model_fields}
    known |= {f"{variable}_FILE" for variable in _secret_variables()}
    unknown = sorted(name for name in environment if name.startswith(PREFIX) and name not in known)
    warnings: list[str] = [
        Message("There is no setting {name}. Check its spelling.", name=name) for name in unknown
    ]
    if environment.get("DATABASE_URL", "").strip() and not settings.database_url:
        warnings.append(
            Message(
                "DATABASE_URL is set, but not used. The site is kept in {folder}, which a hosting "
                "platform may throw away. To use that database, set AFTERGLOW_DATABASE_URL.",
                folder=settings.data_dir,
            )
        )
    if settings.public_url and is_loopback(settings.public_url):
        warnings.append(LOOPBACK_WARNING)
    if not settings.rate_limits:
        warnings.append(
            Message("Rate limits are off. Unset AFTERGLOW_RATE_LIMITS on a public site.")
        )
    return warnings
