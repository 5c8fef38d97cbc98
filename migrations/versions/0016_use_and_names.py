"""When a session was last used, and whose names moderation has stored.

Every session counts as used now. The names of accounts that are deleted already are taken out.
"""

import hashlib
import time

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

DONE_TO_ACCOUNTS = (
    *("renamed", "banned", "unbanned", "reset the password of", "deleted"),
    *("promoted", "demoted", "removed a score of", "freed the name"),
)
UNKNOWN = "a former account"


def upgrade() -> None:
    op.add_column(
        "sessions", sa.Column("used_ms", sa.BigInteger, nullable=False, server_default="0")
    )
    op.execute(f"UPDATE sessions SET used_ms = {time.time_ns() // 1_000_000}")
    op.add_column("admin_actions", sa.Column("actor_id", sa.Integer))
    op.add_column("admin_actions", sa.Column("subject_id", sa.Integer))
    op.add_column("removed_names", sa.Column("player_id", sa.Integer))
    _link_removed_names(_link_log())


def _link_log() -> dict[str, int | None]:
    """Follows each name back through the log. Returns who last gave up each name."""
    connection = op.get_bind()
    named = sa.text("SELECT id, username, created_ms FROM players WHERE username IS NOT NULL")
    holders = {row.username: row for row in connection.execute(named)}
    given_up: dict[str, int | None] = {}
    store = sa.text(
        "UPDATE admin_actions SET actor = :actor, actor_id = :actor_id, subject = :subject, "
        "subject_id = :subject_id, detail = :detail WHERE id = :id"
    )

    def holder(name: str, at_ms: int) -> int | None:
        found = holders.get(name)
        return found.id if found and found.created_ms <= at_ms else None

    for row in connection.execute(sa.text("SELECT * FROM admin_actions ORDER BY id DESC")).all():
        entry = row._asdict()
        if row.action == "renamed" and (account := holders.pop(row.detail[3:], None)):
            holders[row.subject] = account
        elif row.action in ("renamed", "deleted"):
            holders.pop(row.subject, None)
        if row.action in DONE_TO_ACCOUNTS:
            entry["subject_id"] = holder(row.subject, row.at_ms)
            if entry["subject_id"] is None:
                entry.update(subject=UNKNOWN, detail="" if row.action == "renamed" else row.detail)
        if row.action in ("renamed", "deleted"):
            given_up.setdefault(row.subject, entry["subject_id"])
        if row.actor is not None:
            entry["actor_id"] = holder(row.actor, row.at_ms)
            entry["actor"] = row.actor if entry["actor_id"] else UNKNOWN
        connection.execute(store, entry)
    return given_up


def _link_removed_names(given_up: dict[str, int | None]) -> None:
    connection = op.get_bind()
    link = sa.text("UPDATE removed_names SET player_id = :new WHERE skeleton = :old")
    hide = sa.text("UPDATE removed_names SET skeleton = :new, name = '' WHERE skeleton = :old")
    for row in connection.execute(sa.text("SELECT * FROM removed_names")).all():
        player_id = given_up.get(row.name)
        new = player_id or hashlib.sha256(row.skeleton.encode()).hexdigest()
        connection.execute(link if player_id else hide, {"new": new, "old": row.skeleton})
