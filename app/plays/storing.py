"""The statements that store a move. Every move runs them, so they are prepared."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, insert, text, update

from app.db.prepared import Prepared
from app.models import LoggedMove, Play
from app.models.types import to_json
from app.rules.contract import LogEntry

# A move changes only these, and no index covers them, which keeps its write small.
MOVE_COLUMNS = (
    *("state", "score", "contest_score", "revision"),
    *("logged", "turn1", "turn2", "updated_ms"),
)

UPDATE_IF_UNCHANGED = Prepared(
    update(Play)
    .where(Play.id == bindparam("play_id"), Play.revision == bindparam("read_revision"))
    .where(Play.is_watched == bindparam("read_is_watched"))
    .values({name: bindparam(name) for name in MOVE_COLUMNS})
)
INSERT_ENTRY = Prepared(
    insert(LoggedMove)
    .values({column.name: bindparam(column.name) for column in LoggedMove.__table__.columns})
    .inline()
)
# A locked play is skipped, so that it holds up no other and two batches cannot deadlock.
STORE_BATCH = Prepared(
    text(f"""
        WITH changes AS (
            SELECT DISTINCT ON (id) * FROM json_to_recordset(CAST(:items AS json)) AS item (
                number int, id text, state text, score bigint, revision int, logged int,
                turn1 int, turn2 int, updated_ms bigint, contest_score text, entries json
            )
        ), unchanged AS (
            SELECT changes.* FROM changes JOIN plays USING (id)
            WHERE plays.revision = changes.revision - 1 AND NOT plays.is_watched
            FOR NO KEY UPDATE OF plays SKIP LOCKED
        ), updated AS (
            UPDATE plays SET {", ".join(f"{name} = unchanged.{name}" for name in MOVE_COLUMNS)}
            FROM unchanged WHERE plays.id = unchanged.id
        ), logged AS (
            INSERT INTO moves (play_id, seq, seat, turn, at_ms, move)
            SELECT unchanged.id, entry.* FROM unchanged, json_to_recordset(entries) AS entry (
                seq int, seat int, turn int, at_ms bigint, move text
            )
        )
        SELECT number FROM unchanged
    """)
)


def update_if_unchanged(play: Play, as_read: Play) -> bool:
    """Stores what a move changes, unless the play has changed since it was read."""
    values = vars(play) | {
        "play_id": play.id,
        "state": to_json(play.state),
        "read_revision": as_read.revision,
        "read_is_watched": as_read.is_watched,
    }
    return bool(UPDATE_IF_UNCHANGED.execute(values).rowcount)


def insert_entries(play: Play, entries: Sequence[LogEntry]) -> None:
    """Appends a play's newest entries to its log."""
    for row in _entry_rows(play, entries):
        INSERT_ENTRY.execute({"play_id": play.id, **row})


def store_in_batch(play: Play, entries: Sequence[LogEntry]) -> bool:
    """Stores a move and its log on PostgreSQL, in one statement with other requests' moves.

    Returns False if the play has changed, or is locked.
    """
    item = {name: getattr(play, name) for name in ("id", *MOVE_COLUMNS)}
    item.update(state=to_json(play.state), entries=_entry_rows(play, entries))
    return STORE_BATCH.write_in_batch(item)


def _entry_rows(play: Play, entries: Sequence[LogEntry]) -> list[dict[str, Any]]:
    return [
        {"seq": seq, "seat": seat, "turn": turn, "at_ms": at_ms, "move": to_json(fields)}
        for seq, (seat, turn, at_ms, fields) in enumerate(entries, play.logged - len(entries))
    ]
