"""The site's secret key: the setting if there is one, else generated once and kept."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from sqlalchemy import String, Text
from sqlalchemy.orm import Mapped, mapped_column

from app.core.setting_values import SetupError
from app.core.settings import MIN_SECRET_KEY_LENGTH, Settings
from app.db import Model, db, transactional, upsert
from app.rules.messages import Message

KEY_FILE = "secret_key"


class SiteValue(Model):
    """A named value of the site's own, such as the generated key of a PostgreSQL site."""

    __tablename__ = "site_values"

    name: Mapped[str] = mapped_column(String(32), primary_key=True)
    value: Mapped[str] = mapped_column(Text)


def load_secret_key(settings: Settings) -> str:
    """Returns the secret key, and generates it on first use."""
    if settings.secret_key:
        return settings.secret_key
    if settings.database_url:
        return _load_from_database()
    return _load_from_file(settings.data_dir / KEY_FILE)


@transactional
def _load_from_database() -> str:
    fresh = upsert(SiteValue).values(name=KEY_FILE, value=secrets.token_hex(32))
    db.session.execute(fresh.on_conflict_do_nothing())
    return db.session.get_one(SiteValue, KEY_FILE).value


def _load_from_file(path: Path) -> str:
    if not path.exists():
        # Linking a finished file means that racing workers agree, and none reads half a key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_hex(32) + "\n")
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return read_key_file(path)


def read_key_file(path: Path) -> str:
    """Returns the key in a key file, or raises `SetupError` if it is too short."""
    key = path.read_text(errors="replace").strip()
    if len(key) < MIN_SECRET_KEY_LENGTH:
        raise SetupError(
            Message(
                "{path} holds no usable key. Restore it, or delete it to get a new one.", path=path
            )
        )
    return key
