"""The statements that change a stored play. Those that every move runs are prepared."""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Update,
    bindparam,
    column,
    insert,
    literal_column,
    select,
    text,
    update,
)
from sqlalchemy.dialects import postgresql

from app.db import db, execute_write, transactional
from app.db.fast import Prepared
from app.db.pubsub import publish
from app.models import LoggedMove, Play
from app.models.plays import PLAY_COLUMNS
from app.models.types import PER_MOVE, to_json
from app.plays.hooks import topics_of
from app.rules.contract import LogEntry

COLUMNS = Play.__table__.c
MOVE_COLUMNS = tuple(each.name for each in COLUMNS if each.info == PER_MOVE)
OTHER_COLUMNS = tuple(name for name in PLAY_COLUMNS if name not in (*MOVE_COLUMNS, "revision"))
_other_values = itemgetter(*OTHER_COLUMNS)


def revise(*which: ColumnElement[bool]) -> Update:
    """Returns an UPDATE of plays that raises their revision. No play is changed in any other way.

    A move that was judged by the old row then fails to store, and is judged again.
    """
    return update(Play).where(*which).values(revision=Play.revision + literal_column("1"))


@cache
def _revise_if_unchanged(others: tuple[str, ...]) -> Prepared:
    unchanged = revise(
        Play.id == bindparam("play_id"),
        Play.revision == bindparam("read_revision"),
        Play.is_watched == bindparam("is_watched"),
    )
    return Prepared(unchanged.values({name: bindparam(name) for name in MOVE_COLUMNS + others}))


def _store_batch() -> Prepared:
    types = ", ".join(
        f"{name} {COLUMNS[name].type.compile(postgresql.dialect())}"  # type: ignore[no-untyped-call]
        for name in MOVE_COLUMNS
    )
    # A locked play is skipped, so that it holds up no other and two batches cannot deadlock.
    unchanged = (
        text(f"""
            SELECT item.* FROM (
                SELECT DISTINCT ON (id) * FROM json_to_recordset(CAST(:items AS json))
                AS given (number int, id text, read_revision int, entries json, {types})
            ) AS item JOIN plays ON plays.id = item.id AND plays.revision = item.read_revision
            WHERE NOT plays.is_watched FOR NO KEY UPDATE OF plays SKIP LOCKED
        """)
        .columns(*map(column, ("number", "id", *MOVE_COLUMNS)))
        .cte("unchanged")
    )
    updated = revise(Play.id == unchanged.c.id).values({n: unchanged.c[n] for n in MOVE_COLUMNS})
    logged = text("""
        INSERT INTO moves (play_id, seq, seat, turn, at_ms, move)
        SELECT unchanged.id, entry.* FROM unchanged, json_to_recordset(entries)
        AS entry (seq int, seat int, turn int, at_ms bigint, move text)
    """)
    writes = (updated.cte("updated"), logged.columns().cte("logged"))
    return Prepared(select(unchanged.c.number).add_cte(*writes))


STORE_BATCH = _store_batch()
INSERT_ENTRY = Prepared(
    insert(LoggedMove)
    .values({column.name: bindparam(column.name) for column in LoggedMove.__table__.columns})
    .inline()
)


@transactional
def update_plays(*which: ColumnElement[bool], **values: object) -> list[str]:
    """Sets columns of all plays that match, tells their streams, and returns their ids.

    This is for what the rules and the log do not see. With no values, it announces a change to
    something that a play's page shows, such as a name.
    """
    changed = revise(*which).values(**values).returning(*COLUMNS[OTHER_COLUMNS])
    rows = db.session.execute(changed, execution_options={"synchronize_session": False})
    plays = [Play.from_values(dict(row)) for row in rows.mappings().all()]
    for topic in {topic for play in plays for topic in topics_of(play)}:
        publish(topic)
    return [play.id for play in plays]


def mark_watched(play: Play) -> None:
    """Has a play's changes published from now on. The play itself stays as it is."""
    if not play.is_watched:
        execute_write(update(Play).filter_by(id=play.id).values(is_watched=True))


def other_changes(before: dict[str, Any], after: dict[str, Any]) -> tuple[str, ...]:
    """Names the columns that differ, apart from those that any move may change."""
    if _other_values(before) == _other_values(after):
        return ()
    return tuple(name for name in OTHER_COLUMNS if before[name] != after[name])


def update_if_unchanged(values: dict[str, Any], others: tuple[str, ...]) -> bool:
    """Stores a play's move columns and `others`, unless it has changed since it was read."""
    return bool(_revise_if_unchanged(others).execute(_parameters(values)).rowcount)


def insert_entries(play: Play, entries: Sequence[LogEntry]) -> None:
    """Appends a play's newest entries to its log."""
    for row in _entry_rows(play, entries):
        INSERT_ENTRY.execute({"play_id": play.id, **row})


def store_in_batch(play: Play, values: dict[str, Any], entries: Sequence[LogEntry]) -> bool:
    """Stores a move and its log on PostgreSQL, in one statement with other requests' moves.

    Returns False if the play has changed, or is locked.
    """
    given = _parameters(values)
    item = {name: given[name] for name in ("id", "read_revision", *MOVE_COLUMNS)}
    return STORE_BATCH.write_in_batch(item | {"entries": _entry_rows(play, entries)})


def _parameters(values: dict[str, Any]) -> dict[str, Any]:
    return {
        **values,
        "play_id": values["id"],
        "read_revision": values["revision"],
        "state": to_json(values["state"]),
    }


def _entry_rows(play: Play, entries: Sequence[LogEntry]) -> list[dict[str, Any]]:
    return [
        {"seq": seq, "seat": seat, "turn": turn, "at_ms": at_ms, "move": to_json(fields)}
        for seq, (seat, turn, at_ms, fields) in enumerate(entries, play.logged - len(entries))
    ]
