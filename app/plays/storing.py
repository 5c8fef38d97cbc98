"""The statements that store a move. Every move runs them, so they are prepared."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Integer, Text, bindparam, func, insert, select, true, update
from sqlalchemy.dialects.postgresql import ARRAY

from app.db.prepared import Prepared
from app.models import LoggedMove, Play
from app.models.types import to_json
from app.rules.contract import LogEntry

# A move changes only these, and no index covers them, which keeps its write small.
MOVE_COLUMNS = (
    *("state", "status", "score", "unranked", "revision"),
    *("logged", "turn1", "turn2", "updated_ms"),
)

_update_if_unchanged = (
    update(Play)
    .where(Play.id == bindparam("play_id"), Play.revision == bindparam("read_revision"))
    .where(Play.is_watched == bindparam("read_is_watched"))
    .values({name: bindparam(name) for name in MOVE_COLUMNS})
)
UPDATE_IF_UNCHANGED = Prepared(_update_if_unchanged)
INSERT_ENTRY = Prepared(
    insert(LoggedMove)
    .values({column.name: bindparam(column.name) for column in LoggedMove.__table__.columns})
    .inline()
)

_updated = _update_if_unchanged.returning(Play.id).cte("updated")
_ENTRY_TYPES = {"seq": Integer, "seat": Integer, "turn": Integer, "at_ms": BigInteger, "move": Text}
_entries = (
    func.unnest(
        *(bindparam(f"{name}_list", type_=ARRAY(kind)) for name, kind in _ENTRY_TYPES.items())
    )
    .table_valued(*_ENTRY_TYPES)
    .render_derived()
)
UPDATE_AND_INSERT_ENTRIES = Prepared(
    insert(LoggedMove).from_select(
        ["play_id", *_ENTRY_TYPES], select(_updated, _entries).join_from(_updated, _entries, true())
    )
)


def update_if_unchanged(play: Play, as_read: Play) -> bool:
    """Stores what a move changes, unless the play has changed since it was read."""
    return bool(UPDATE_IF_UNCHANGED.execute(_update_values(play, as_read)).rowcount)


def insert_entries(play: Play, first_seq: int, entries: Sequence[LogEntry]) -> None:
    for seq, (seat, turn, at_ms, fields) in enumerate(entries, start=first_seq):
        row = {"seq": seq, "seat": seat, "turn": turn, "at_ms": at_ms, "move": to_json(fields)}
        INSERT_ENTRY.execute({"play_id": play.id, **row})


def store_in_one_statement(play: Play, as_read: Play, entries: Sequence[LogEntry]) -> bool:
    """Does both of the above in one round trip to PostgreSQL, where a transaction takes four."""
    values = _update_values(play, as_read)
    seats, turns, times, moves = map(list, zip(*entries, strict=True))
    values.update(seat_list=seats, turn_list=turns, at_ms_list=times)
    values["seq_list"] = list(range(as_read.logged, play.logged))
    values["move_list"] = [to_json(fields) for fields in moves]
    return bool(UPDATE_AND_INSERT_ENTRIES.execute_alone(values))


def _update_values(play: Play, as_read: Play) -> dict[str, Any]:
    return vars(play) | {
        "play_id": play.id,
        "state": to_json(play.state),
        "read_revision": as_read.revision,
        "read_is_watched": as_read.is_watched,
    }
