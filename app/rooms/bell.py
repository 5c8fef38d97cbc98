"""A round's bell: moving it, giving back time that an outage took, and settling the scores.

Whoever reads a room does what has become due. A worker reads each running round of minutes once a
second, so that the room knows until when the site was up.
"""

import logging
import time
from contextlib import suppress

from flask import Flask
from sqlalchemy import func, select

from app.core import limits
from app.core.clock import DAY_MS, HOUR_MS
from app.core.problems import Problem
from app.core.site import Site, current_site, now_ms
from app.db import db, transactional
from app.db.database import StorageUnavailable
from app.models import Play, Room, RoomMember
from app.plays.storing import update_plays
from app.rooms import tallies
from app.rooms.storing import lock_room, publish_room, set_closing_time

log = logging.getLogger(__name__)

SHORT_ROUND_SECONDS = 3_600
"""A round that is shorter than this is given an outage's time back."""
SEEN_EVERY_MS = 1_000
SHORTEST_OUTAGE_MS = 3_000
LONGEST_OUTAGE_MS = HOUR_MS
"""After a longer one the class has gone, and the round ends as it stood."""
ASLEEP_AFTER_MS = 10_000


def lifetime_ms(room: Room) -> int:
    """Returns how long a room lasts after its last bell."""
    days = limits.KEPT_ROOM_LIFETIME_DAYS if room.is_kept else limits.ROOM_LIFETIME_DAYS
    return current_site.throttle.allowed(days) * DAY_MS


def set_bell(room: Room, ends_ms: int) -> None:
    """Moves the end of a locked room's round, for its attempts too."""
    room.ends_ms, room.expires_ms = ends_ms, ends_ms + lifetime_ms(room)
    room.seen_ms = now_ms() if room.seconds < SHORT_ROUND_SECONDS and not room.is_knockout else None
    present = (RoomMember.room_code == room.code, ~RoomMember.is_removed)
    set_closing_time(room.closes_ms, *present, RoomMember.player_id.is_not(None))
    publish_room(room.code)


def catch_up(room: Room) -> Room:
    """Stores what the passing of time has done to a room, if anything."""
    at_ms = now_ms()
    is_unseen = room.seen_ms is not None and at_ms - room.seen_ms >= SHORTEST_OUTAGE_MS
    if room.is_final_at(at_ms) and not room.is_settled:
        return _catch_up(room.code)
    return _catch_up(room.code) if is_unseen and not room.is_paused_at(at_ms) else room


def settle_old_rounds() -> None:
    """Settles the rounds that nobody has looked at since their bell, before their plays can go."""
    old = (~Room.is_settled, Room.ends_ms < now_ms() - LONGEST_OUTAGE_MS)
    for code in db.session.scalars(select(Room.code).where(*old, Room.expires_ms > now_ms())).all():
        _catch_up_if_there(code)


def watch(app: Flask) -> None:
    """Reads the running rounds of minutes, for as long as the worker lives."""
    site: Site = app.extensions["afterglow"]
    while True:
        before_ms = site.clock()
        time.sleep(SEEN_EVERY_MS / 1000)
        if site.clock() - before_ms > ASLEEP_AFTER_MS:
            site.up_since_ms = site.clock()  # A laptop's lid was shut, which is an outage too.
        try:
            with app.app_context():
                due = (Room.seen_ms <= now_ms() - SEEN_EVERY_MS, Room.resumes_ms <= now_ms())
                for code in db.session.scalars(select(Room.code).where(*due)).all():
                    _catch_up_if_there(code)
        except StorageUnavailable:
            continue
        except Exception:
            log.exception("the running rounds could not be read")


def _catch_up_if_there(code: str) -> None:
    with suppress(Problem):  # The room has just been deleted.
        _catch_up(code)


@transactional
def _catch_up(code: str) -> Room:
    room = lock_room(code)
    if room.ends_ms is not None and (lost_ms := _time_lost(room)):
        room.given_back_ms += lost_ms
        set_bell(room, room.ends_ms + lost_ms)
    if room.is_final_at(now_ms()):
        settle(room)
    elif room.seen_ms is not None:
        room.seen_ms = now_ms()
    return room


def _time_lost(room: Room) -> int:
    """Returns for how long the site was down since it last saw this round running."""
    up_ms = current_site.up_since_ms
    if room.seen_ms is None or room.ends_ms is None or up_ms <= room.seen_ms:
        return 0
    latest = select(RoomMember.play_id).filter_by(room_code=room.code)
    moved_ms = db.session.scalar(select(func.max(Play.updated_ms)).where(Play.id.in_(latest)))
    down_ms = max(room.seen_ms, room.starts_ms or 0, room.resumes_ms, moved_ms or 0)
    is_outage = SHORTEST_OUTAGE_MS <= up_ms - down_ms <= LONGEST_OUTAGE_MS
    return up_ms - down_ms if is_outage and down_ms < room.ends_ms else 0


def settle(room: Room) -> None:
    """Copies a final round's scores out of its plays, in the transaction that locks the room."""
    if room.is_settled:
        return
    own = RoomMember.room_code == room.code
    # A move that was judged in time, but is not stored yet, is now judged again as too late.
    update_plays(Play.id.in_(select(RoomMember.play_id).where(own)), Play.status == "playing")
    tallies.count_latest(room, own)
    room.is_settled, room.seen_ms = True, None
