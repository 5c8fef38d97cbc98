"""The people in front of a wall.

A phone is present for as long as it keeps asking. An absent one, such as a locked phone, keeps its
place until its turn comes. It is then called and passed over, and has a few minutes to answer.
"""

from typing import NamedTuple

from sqlalchemy import Executable, bindparam, delete, func, select, update

from app.core import limits
from app.core.clock import HOUR_MS
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db, execute_write, take_lock, transactional, upsert
from app.db.fast import Prepared
from app.db.pubsub import publish
from app.duels import names as duel_names
from app.models import Player, Visitor, Wall
from app.models.walls import RESTING, Unseated, wall_topic
from app.rules.messages import Message

ABSENT_AFTER_MS = 30_000
CALL_LASTS_MS = 3 * 60_000
EXPIRED_AFTER_MS = 3 * HOUR_MS
"""How long a place is kept for a phone that is never called."""
SEEN_EVERY_MS = 5_000

SELECT_IN_ORDER = Prepared(
    select(Visitor.player_id, Visitor.seen_ms, Visitor.called_ms, Visitor.is_dismissed)
    .add_columns(Visitor.unseated, Visitor.game)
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
    """Everybody but the expired, the dismissed, and those who rest after a turn."""
    dismissed: list[int]
    """Those who came by a poster that was replaced. They have no place in the queue."""
    picks: dict[int, str | None]
    """The id of the game that each picked."""


def take_attendance(wall: Wall) -> Attendance:
    """Sorts a wall's visitors. Time during which the server was down counts against nobody."""
    attendance, at_ms = Attendance([], [], [], [], [], [], {}), now_ms()
    up_since_ms = current_site.up_since_ms
    for row in SELECT_IN_ORDER.fetch({"wall_id": wall.id}):
        player_id, seen_ms, called_ms, is_dismissed, unseated, attendance.picks[player_id] = row
        unseen_ms = at_ms - max(seen_ms, up_since_ms)
        is_expired = unseen_ms > EXPIRED_AFTER_MS
        if unseated in RESTING:
            if unseen_ms > CALL_LASTS_MS:
                attendance.expired.append(player_id)
            continue
        if unseen_ms > ABSENT_AFTER_MS:
            attendance.absent.append(player_id)
        elif not is_dismissed:
            attendance.present.append(player_id)
        if called_ms is not None and unseen_ms > ABSENT_AFTER_MS:
            attendance.called.append(player_id)
            is_expired |= at_ms - max(called_ms, up_since_ms) > CALL_LASTS_MS
        if is_expired:
            attendance.expired.append(player_id)
        else:
            (attendance.dismissed if is_dismissed else attendance.kept).append(player_id)
    return attendance


def join(wall: Wall, player: Player, nickname: str | None, game_id: str | None) -> None:
    """Puts a player at the back of the queue, unless they are in it. None gets a suggested name."""
    _check_room(wall, player.id)  # Before a name is taken for nothing.
    duel_names.take_name(duel_names.wall_venue(wall.id), player, nickname)
    _add(wall, player.id, game_id)


@transactional
def _add(wall: Wall, player_id: int, game_id: str | None) -> None:
    take_lock(f"queue {wall.id}")
    _check_room(wall, player_id)
    row = {"wall_id": wall.id, "player_id": player_id, "queued_ms": now_ms(), "seen_ms": now_ms()}
    if execute_write(upsert(Visitor).values(**row, game=game_id).on_conflict_do_nothing()):
        # A streak does not wait for somebody who has left.
        own_streak = update(Wall).filter_by(id=wall.id, streak_player_id=player_id)
        db.session.execute(own_streak.values(streak=0, streak_player_id=None, streak_seat=None))
        publish(wall_topic(wall.id))


def _check_room(wall: Wall, player_id: int) -> None:
    others = set(take_attendance(wall).kept) - {player_id}
    if current_site.throttle.is_reached(limits.MAX_VISITORS_PER_WALL, len(others)):
        raise Problem(
            429, "queue_full", Message("The queue for this wall is full."), retry_after=60
        )


def rename(wall: Wall, player: Player, nickname: str) -> None:
    """Changes a visitor's nickname. Sending the same one with every request costs no write."""
    venue = duel_names.wall_venue(wall.id)
    if duel_names.find_name(venue, player.id) != nickname:
        current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
        duel_names.take_name(venue, player, nickname)
        transactional(publish)(wall_topic(wall.id))


def pick(wall: Wall, visitor: Visitor, game_id: str) -> None:
    """Changes a visitor's game. They keep their place, or after a rest go to the back."""
    is_resting = visitor.unseated in RESTING
    if is_resting or visitor.game != game_id:
        current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, visitor.player_id)
        if is_resting:
            _check_room(wall, visitor.player_id)
        place = {"queued_ms": now_ms()} if is_resting else {}
        _update(wall, [visitor.player_id], game=game_id, unseated=None, **place)


def find_visitor(wall: Wall, player: Player | None) -> Visitor | None:
    if player is None:
        return None
    return db.session.get(Visitor, (wall.id, player.id), populate_existing=True)


def check_in(wall: Wall, visitor: Visitor) -> None:
    """Notes that a visitor is still there."""
    unseen_ms = now_ms() - visitor.seen_ms
    if unseen_ms >= SEEN_EVERY_MS:
        own = update(Visitor).filter_by(wall_id=wall.id, player_id=visitor.player_id)
        seen = own.values(seen_ms=now_ms(), called_ms=None)
        if unseen_ms > ABSENT_AFTER_MS:
            _write_and_publish(wall, seen)
        else:
            execute_write(seen)


def mark_absent(wall: Wall, player: Player) -> None:
    """Makes a visitor absent at once, until they next check in."""
    _update(wall, [player.id], seen_ms=now_ms() - ABSENT_AFTER_MS - 1)


def call(wall: Wall, player_ids: list[int]) -> None:
    """Starts the time in which absent visitors must come back."""
    _update(wall, player_ids, called_ms=now_ms())


def send_to_back(wall: Wall, player_ids: list[int], absent: list[int]) -> None:
    """Puts visitors at the back of the queue, in this order. The absent are told why later."""
    at_ms = now_ms()
    for offset, player_id in enumerate(player_ids):
        why = "away" if player_id in absent else None
        _update(wall, [player_id], queued_ms=at_ms + offset, unseated=why)


def send_to_front(wall: Wall, player_ids: list[int], why: Unseated | None = None) -> None:
    """Puts visitors at the front of the queue, in this order."""
    first_ms = db.session.scalar(select(func.min(Visitor.queued_ms)).filter_by(wall_id=wall.id))
    for offset, player_id in enumerate(player_ids, start=-len(player_ids)):
        _update(wall, [player_id], queued_ms=(first_ms or 0) + offset, unseated=why)


def unseat(wall: Wall, player_id: int, why: Unseated | None) -> None:
    """Notes why a turn has ended. Its player goes to the back, unless it was interrupted."""
    if why == "interrupted":
        send_to_front(wall, [player_id], why)
    else:
        _update(wall, [player_id], queued_ms=now_ms(), unseated=why)


def remove(wall: Wall, player_ids: list[int]) -> None:
    if player_ids:
        gone = delete(Visitor).where(Visitor.wall_id == wall.id, Visitor.player_id.in_(player_ids))
        _write_and_publish(wall, gone)


def _update(wall: Wall, player_ids: list[int], **values: object) -> None:
    if player_ids:
        these = update(Visitor).where(Visitor.wall_id == wall.id, Visitor.player_id.in_(player_ids))
        _write_and_publish(wall, these.values(values))


@transactional
def _write_and_publish(wall: Wall, statement: Executable) -> None:
    if execute_write(statement):
        publish(wall_topic(wall.id))
