"""What is known of the site's storage: the database's size, and how the nightly backup went."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from app.core.secret import SiteValue
from app.core.settings import Settings
from app.db import db, transactional

STORED_AS = "nightly backup"


class NightlyBackup(NamedTuple):
    """It is kept in the database, so that all hosts know what one of them has done."""

    night: str | None = None
    """The date of the last good one."""
    written_ms: int | None = None
    failure: str | None = None
    """Why the last try failed, if no good one has come since."""


def read_nightly_backup(connection: Connection) -> NightlyBackup:
    stored = connection.scalar(select(SiteValue.value).filter_by(name=STORED_AS))
    return NightlyBackup(**json.loads(stored)) if stored else NightlyBackup()


@transactional
def note_nightly_backup(**changes: Any) -> None:
    noted = read_nightly_backup(db.session.connection())._replace(**changes)
    db.session.merge(SiteValue(name=STORED_AS, value=json.dumps(noted._asdict())))


def database_bytes(settings: Settings, connection: Connection) -> int:
    """Returns what the database takes on its disk."""
    if settings.database_url:
        return int(connection.scalar(select(func.pg_database_size(func.current_database()))) or 0)
    size = 0
    for file in (settings.sqlite_file, Path(f"{settings.sqlite_file}-wal")):
        with suppress(FileNotFoundError):
            size += file.stat().st_size
    return size
