"""The site's secret key: the setting if there is one, else generated once and kept."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Column, Connection, String, Table, Text, select

from app.core.settings import SHORTEST_SECRET_KEY, Settings, SetupError
from app.db.database import Database
from app.db.schema import metadata, upsert

KEY_FILE = "secret_key"

# With PostgreSQL a host's disk holds nothing, so a generated key lives here.
site_values = Table(
    "site_values",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)


def secret_key(settings: Settings, db: Database) -> str:
    if settings.secret_key:
        return settings.secret_key
    if settings.database_url:
        return db.write(_from_database)
    return _from_file(settings.data_dir / KEY_FILE)


def _from_database(tx: Connection) -> str:
    fresh = upsert(tx, site_values).values(name=KEY_FILE, value=secrets.token_hex(32))
    tx.execute(fresh.on_conflict_do_nothing())
    return str(tx.scalar(select(site_values.c.value).where(site_values.c.name == KEY_FILE)))


def _from_file(path: Path) -> str:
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
    key = path.read_text(errors="replace").strip()
    if len(key) < SHORTEST_SECRET_KEY:
        raise SetupError(f"{path} holds no usable key. Restore it, or delete it to get a new one.")
    return key
