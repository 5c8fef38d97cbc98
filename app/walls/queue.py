"""The people in front of a wall. A phone stays in line for as long as it keeps asking."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db, execute_write, upsert
from app.db.prepared import Prepared
from app.models import Player, Visitor, Wall

ABSENT_AFTER_MS = 30_000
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


def take_attendance(wall: Wall) -> Attendance:
    """Sorts a wall's visitors. Time during which the server was down counts against nobody."""
    attendance, since_ms = Attendance([], []), now_ms() - ABSENT_AFTER_MS
    for player_id, seen_ms in SELECT_IN_ORDER.fetch({"wall_id": wall.id}):
        is_present = max(seen_ms, current_site.up_since_ms) >= since_ms
        (attendance.present if is_present else attendance.absent).append(player_id)
    return attendance


def join(wall: Wall, player: Player) -> None:
    """Puts a player at the back of the queue, unless they are in it."""
    visitors = sum(map(len, take_attendance(wall)))
    if current_site.throttle.is_reached(limits.MAX_VISITORS_PER_WALL, visitors):
        raise Problem(429, "queue_full", "The queue for this wall is full.", retry_after=60)
    row = {"wall_id": wall.id, "player_id": player.id, "queued_ms": now_ms(), "seen_ms": now_ms()}
    execute_write(upsert(Visitor).values(row).on_conflict_do_nothing())


def check_in(wall: Wall, player: Player) -> bool:
    """Says whether the player is a visitor, and notes that they are still there."""
    visitor = db.session.get(Visitor, (wall.id, player.id))
    if visitor and now_ms() - visitor.seen_ms >= SEEN_EVERY_MS:
        own = update(Visitor).filter_by(wall_id=wall.id, player_id=player.id)
        execute_write(own.values(seen_ms=now_ms()))
    return visitor is not None


def remove(wall: Wall, player_ids: list[int]) -> None:
    execute_write(
        delete(Visitor).where(Visitor.wall_id == wall.id, Visitor.player_id.in_(player_ids))
    )


def send_to_back(wall: Wall, player_ids: list[int]) -> None:
    moved = update(Visitor).where(Visitor.wall_id == wall.id, Visitor.player_id.in_(player_ids))
    execute_write(moved.values(queued_ms=now_ms()))
