"""Finds and deletes many accounts at once: a list of names, or all that have been idle."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select

from app.accounts.names import name_key
from app.accounts.permissions import has_admin_role
from app.admin.log import Actor, record
from app.core import limits
from app.core.clock import DAY_MS
from app.core.problems import invalid
from app.core.site import current_site, now_ms
from app.db import db
from app.models import Player, Result, Room
from app.players import moderation
from app.rules.messages import Message


class Preview(NamedTuple):
    rows: Sequence[tuple[Player, int, int]]
    """Each account, with how many scores it has and how many rooms it hosts."""
    total: int
    passed_over: list[str]
    """The listed names that belong to no account, or to an administrator."""


def preview(names: str, idle_days: int | None) -> Preview:
    """Returns the accounts that are named, idle or both, the longest idle first. Raises 422."""
    listed = _parse_names(names)
    if not listed and idle_days is None:
        raise invalid("idle_days", Message("Give a number of days, or a list of names."))
    wanted: list[ColumnElement[bool]] = [
        _is_deletable(),
        *([Player.name_key.in_(listed)] if listed else []),
    ]
    known = set(db.session.scalars(select(Player.name_key).where(*wanted))) if listed else set()
    if idle_days is not None:
        wanted.append(_is_idle(idle_days))
    scores = select(func.count()).where(Result.player_id == Player.id).scalar_subquery()
    rooms = select(func.count()).where(_hosts_room()).scalar_subquery()
    found = select(Player, scores, rooms).where(*wanted).order_by(Player.active_ms, Player.id)
    return Preview(
        db.session.execute(found.limit(limits.MAX_ACCOUNTS_DELETED_AT_ONCE)).all(),
        db.session.scalar(select(func.count()).select_from(Player).where(*wanted)) or 0,
        [name for key, name in listed.items() if key not in known],
    )


def delete_previewed(actor: Actor, ids: Iterable[int], idle_days: int | None) -> int:
    """Deletes these accounts, but none that has stopped being idle since the preview."""
    return _delete(actor, ids, _is_deletable() & (idle_days is None or _is_idle(idle_days)))


def expire_idle_accounts() -> int:
    """Deletes the accounts that have been idle for as long as the setting says."""
    if (days := current_site.settings.idle_account_days) is None:
        return 0
    # A class would go with its teacher's account.
    is_expired = _is_deletable() & _is_idle(days) & ~select(Room).where(_hosts_room()).exists()
    ids = db.session.scalars(select(Player.id).where(is_expired)).all()
    return _delete(None, ids, is_expired)


def _delete(actor: Actor, ids: Iterable[int], condition: ColumnElement[bool]) -> int:
    """Deletes those of the accounts that still meet the condition. Their names become free."""
    count = 0
    try:
        for player_id in ids:
            if account := db.session.scalar(
                select(Player).where(Player.id == player_id, condition)
            ):
                moderation.delete_account(account)
                count += 1
    finally:
        if count:
            record(actor, "deleted 1 account" if count == 1 else f"deleted {count:,} accounts")
    return count


def _parse_names(text: str) -> dict[str, str]:
    """Returns each line's name by its key. Of a row from a spreadsheet, the first cell counts."""
    lines = (line.strip().partition("\t")[0] for line in text.replace("\0", "").splitlines())
    listed = {name_key(line): line for line in lines if line}
    if len(listed) > limits.MAX_ACCOUNTS_DELETED_AT_ONCE:
        raise invalid(
            "names",
            Message("List at most {most} names at once.", most=limits.MAX_ACCOUNTS_DELETED_AT_ONCE),
        )
    return listed


def _is_deletable() -> ColumnElement[bool]:
    return Player.username.is_not(None) & ~has_admin_role()


def _is_idle(days: int) -> ColumnElement[bool]:
    return Player.active_ms <= now_ms() - days * DAY_MS


def _hosts_room() -> ColumnElement[bool]:
    return (Room.host_id == Player.id) & (Room.expires_ms > now_ms())
