"""Keeps a name taken after moderation has removed it, so that nobody signs up with it again."""

from sqlalchemy import delete

from app.accounts.names import name_skeleton
from app.core.site import now_ms
from app.db import db, execute_write, upsert
from app.models import RemovedName


def is_removed(name: str) -> bool:
    """Says whether this name, or one that looks the same, was removed."""
    return db.session.get(RemovedName, name_skeleton(name)) is not None


def keep_taken(name: str) -> None:
    row = {"skeleton": name_skeleton(name), "name": name, "removed_ms": now_ms()}
    execute_write(upsert(RemovedName).values(row).on_conflict_do_nothing())


def free(name: str) -> bool:
    """Lets anybody take a name again. Returns False if it was not among the removed ones."""
    skeleton = name_skeleton(name.replace("\0", "\ufffd"))  # PostgreSQL takes no NUL.
    return bool(execute_write(delete(RemovedName).filter_by(skeleton=skeleton)))
