"""The people in front of a wall.

A phone is present for as long as it keeps asking. An absent one is passed over, but keeps its place
for long enough to log in or take a call.
"""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db, execute_write, upsert
from app.db.prepared import Prepared
from app.models import Player, Visitor, Wall

ABSENT_AFTER_MS = 30_000
EXPIRED_AFTER_MS = 3 * 60_000
SEEN_EVERY_MS = 5_000

SELECT_IN_ORDER = Prepared(
    select(Visitor.player_id, Visitor.seen_ms)
    .where(Visitor.wall_id == bindparam("wall_id"))
    .order_by(Visitor.queued_ms, Visitor.player_id)
)


class Attendance(NamedTuple):
    """A wall's visitors, first in line first, by whether their phones are still asking."""

    present: list[int]
    absent: list[int]
    expired: list[int]
    """Those of the absent whose place is no longer kept."""


def take_attendance(wall: Wall) -> Attendance:
    """Sorts a wall's visitors. Time during which the server was down counts against nobody."""
    attendance, at_ms = Attendance([], [], []), now_ms()
    for player_id, seen_ms in SELECT_IN_ORDER.fetch({"wall_id": wall.id}):
        unseen_ms = at_ms - max(seen_ms, current_site.up_since_ms)
        (attendance.absent if unseen_ms > ABSENT_AFTER_MS else attendance.present).append(player_id)
        if unseen_ms > EXPIRED_AFTER_MS:
            attendance.expired.append(player_id)
    return attendance


def join(wall: Wall, player: Player) -> None:
    """Puts a player at the back of the queue, unless they are in it."""
    present, absent, _ = take_attendance(wall)
    if current_site.throttle.is_reached(limits.MAX_VISITORS_PER_WALL, len(present) + len(absent)):
        raise Problem(429, "queue_full", "The queue for this wall is full.", retry_after=60)
    row = {"wall_id": wall.id, "player_id": player.id, "queued_ms": now_ms(), "seen_ms": now_ms()}
    execute_write(upsert(Visitor).values(row).on_conflict_do_nothing())


def check_in(wall: Wall, player: Player) -> bool:
    """Says whether the player is a visitor, and notes that they are still there."""
    visitor = db.session.get(Visitor, (wall.id, player.id))
    if visitor and now_ms() - visitor.seen_ms >= SEEN_EVERY_MS:
        _set_seen(wall, player, now_ms())
    return visitor is not None


def mark_absent(wall: Wall, player: Player) -> None:
    """Makes a visitor absent at once, until they next check in."""
    _set_seen(wall, player, now_ms() - ABSENT_AFTER_MS - 1)


def remove(wall: Wall, player_ids: list[int]) -> None:
    execute_write(
        delete(Visitor).where(Visitor.wall_id == wall.id, Visitor.player_id.in_(player_ids))
    )


def send_to_back(wall: Wall, player_ids: list[int]) -> None:
    moved = update(Visitor).where(Visitor.wall_id == wall.id, Visitor.player_id.in_(player_ids))
    execute_write(moved.values(queued_ms=now_ms()))


def _set_seen(wall: Wall, player: Player, seen_ms: int) -> None:
    own = update(Visitor).filter_by(wall_id=wall.id, player_id=player.id)
    execute_write(own.values(seen_ms=seen_ms))
