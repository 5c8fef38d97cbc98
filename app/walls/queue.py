"""The people in front of a wall.

A phone is present for as long as it keeps asking. An absent one, such as a locked phone, keeps its
place until its turn comes. It is then called and passed over, and has a few minutes to answer.
"""

from typing import NamedTuple

from sqlalchemy import Executable, bindparam, delete, select, update

from app.core import limits
from app.core.clock import HOUR_MS
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db, execute_write, transactional, upsert
from app.db.fast import Prepared
from app.db.pubsub import publish
from app.duels import names as duel_names
from app.models import Player, Visitor, Wall
from app.models.walls import wall_topic

ABSENT_AFTER_MS = 30_000
CALL_LASTS_MS = 3 * 60_000
EXPIRED_AFTER_MS = 3 * HOUR_MS
"""How long a place is kept for a phone that is never called."""
SEEN_EVERY_MS = 5_000

SELECT_IN_ORDER = Prepared(
    select(Visitor.player_id, Visitor.seen_ms, Visitor.called_ms)
    .where(Visitor.wall_id == bindparam("wall_id"))
    .order_by(Visitor.queued_ms, Visitor.player_id)
)


class Attendance(NamedTuple):
    """A wall's visitors, first in line first, by whether their phones are still asking."""

    present: list[int]
    absent: list[int]
    called: list[int]
    """Those of the absent whose turn has come."""
    expired: list[int]
    """Those of the absent whose place is no longer kept."""
    kept: list[int]
    """Everybody but the expired."""


def take_attendance(wall: Wall) -> Attendance:
    """Sorts a wall's visitors. Time during which the server was down counts against nobody."""
    attendance, at_ms = Attendance([], [], [], [], []), now_ms()
    up_since_ms = current_site.up_since_ms
    for player_id, seen_ms, called_ms in SELECT_IN_ORDER.fetch({"wall_id": wall.id}):
        unseen_ms = at_ms - max(seen_ms, up_since_ms)
        is_expired = unseen_ms > EXPIRED_AFTER_MS
        (attendance.absent if unseen_ms > ABSENT_AFTER_MS else attendance.present).append(player_id)
        if called_ms is not None and unseen_ms > ABSENT_AFTER_MS:
            attendance.called.append(player_id)
            is_expired |= at_ms - max(called_ms, up_since_ms) > CALL_LASTS_MS
        (attendance.expired if is_expired else attendance.kept).append(player_id)
    return attendance


def join(wall: Wall, player: Player, nickname: str | None) -> None:
    """Puts a player at the back of the queue, unless they are in it. None gets a suggested name."""
    count = len(take_attendance(wall).kept)
    if current_site.throttle.is_reached(limits.MAX_VISITORS_PER_WALL, count):
        raise Problem(429, "queue_full", "The queue for this wall is full.", retry_after=60)
    duel_names.take_name(duel_names.wall_venue(wall.id), player, nickname)
    row = {"wall_id": wall.id, "player_id": player.id, "queued_ms": now_ms(), "seen_ms": now_ms()}
    _write_and_publish(wall, upsert(Visitor).values(row).on_conflict_do_nothing())


def rename(wall: Wall, player: Player, nickname: str) -> None:
    """Changes a visitor's nickname. Sending the same one with every request costs no write."""
    venue = duel_names.wall_venue(wall.id)
    if duel_names.find_name(venue, player.id) != nickname:
        current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
        duel_names.take_name(venue, player, nickname)
        transactional(publish)(wall_topic(wall.id))


def is_visitor(wall: Wall, player: Player | None) -> bool:
    return player is not None and db.session.get(Visitor, (wall.id, player.id)) is not None


def check_in(wall: Wall, player: Player) -> bool:
    """Says whether the player is a visitor, and notes that they are still there."""
    visitor = db.session.get(Visitor, (wall.id, player.id))
    unseen_ms = now_ms() - visitor.seen_ms if visitor else 0
    if unseen_ms >= SEEN_EVERY_MS:
        own = update(Visitor).filter_by(wall_id=wall.id, player_id=player.id)
        seen = own.values(seen_ms=now_ms(), called_ms=None)
        if unseen_ms > ABSENT_AFTER_MS:
            _write_and_publish(wall, seen)
        else:
            execute_write(seen)
    return visitor is not None


def mark_absent(wall: Wall, player: Player) -> None:
    """Makes a visitor absent at once, until they next check in."""
    _update(wall, [player.id], seen_ms=now_ms() - ABSENT_AFTER_MS - 1)


def call(wall: Wall, player_ids: list[int]) -> None:
    """Starts the time in which absent visitors must come back."""
    _update(wall, player_ids, called_ms=now_ms())


def send_to_back(wall: Wall, player_ids: list[int]) -> None:
    """Puts visitors at the back of the queue, in this order."""
    at_ms = now_ms()
    for offset, player_id in enumerate(player_ids):
        _update(wall, [player_id], queued_ms=at_ms + offset)


def remove(wall: Wall, player_ids: list[int]) -> None:
    if player_ids:
        gone = delete(Visitor).where(Visitor.wall_id == wall.id, Visitor.player_id.in_(player_ids))
        _write_and_publish(wall, gone)


def _update(wall: Wall, player_ids: list[int], **values: int) -> None:
    if player_ids:
        these = update(Visitor).where(Visitor.wall_id == wall.id, Visitor.player_id.in_(player_ids))
        _write_and_publish(wall, these.values(values))


@transactional
def _write_and_publish(wall: Wall, statement: Executable) -> None:
    if execute_write(statement):
        publish(wall_topic(wall.id))
