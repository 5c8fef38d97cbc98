"""Keeps a name taken after moderation has removed it, so that nobody signs up with it again."""

from sqlalchemy import ColumnElement, delete, select

from app.accounts.names import name_skeleton
from app.core.site import now_ms
from app.core.tokens import hash_token
from app.db import db, execute_write, transactional, upsert
from app.models import RemovedName


def is_removed(name: str) -> bool:
    """Says whether this name, or one that looks the same, was removed."""
    return db.session.scalar(select(RemovedName).where(_looks_like(name))) is not None


@transactional
def keep_taken(name: str, account_id: int) -> None:
    free(name)
    row = {"skeleton": name_skeleton(name), "name": name, "player_id": account_id}
    execute_write(upsert(RemovedName).values(**row, removed_ms=now_ms()).on_conflict_do_nothing())


@transactional
def free(name: str) -> RemovedName | None:
    """Lets anybody take a name again, and returns its row if it was among the removed ones."""
    wanted = _looks_like(name.replace("\0", "\ufffd"))  # PostgreSQL takes no NUL.
    return db.session.scalars(delete(RemovedName).where(wanted).returning(RemovedName)).first()


@transactional
def hide(account_id: int) -> None:
    """Keeps an account's removed names taken, but no longer readable."""
    shown = select(RemovedName).filter_by(player_id=account_id).where(RemovedName.name != "")
    for removed in db.session.scalars(shown).all():
        removed.skeleton, removed.name = hash_token(removed.skeleton), ""


def _looks_like(name: str) -> ColumnElement[bool]:
    skeleton = name_skeleton(name)
    return RemovedName.skeleton.in_((skeleton, hash_token(skeleton)))
