"""Removes what has expired. An account's scores, finished plays and newest games last with it."""

import time
from collections.abc import Callable, Iterator

from sqlalchemy import ColumnElement, Select, delete, func, select, tuple_

from app.accounts import invitations, sessions
from app.admin.leavers import expire_idle_accounts
from app.core.clock import DAY_MS
from app.core.retention import (
    GUEST_DAYS,
    UNFINISHED_DAYS,
    UNFINISHED_KEPT_PER_GAME,
    UNPLAYED_PRACTICE_DAYS,
    UNUSED_PICTURE_DAYS,
)
from app.core.site import current_site, now_ms
from app.core.throttle import Counter
from app.db import Model, db, execute_write
from app.models import (
    AdminAction,
    Best,
    DuelName,
    Invitation,
    LoginSession,
    Picture,
    Play,
    Player,
    Result,
    Room,
    RoomAttempt,
    RoomMember,
    Save,
    WallMatch,
)
from app.ops.progress import progress
from app.plays.practice import IS_UNPLAYED
from app.rooms.bell import settle_old_rounds
from app.scores.periods import Period, first_day

BATCH_SIZE = 200


def prune() -> Iterator[tuple[str, int]]:
    """Deletes expired rows one kind after another, and yields how many of each went."""
    settle_old_rounds()
    has_result = select(Result).where(Result.play_id == Play.id).exists()
    in_report = select(RoomAttempt).where(RoomAttempt.play_id == Play.id).exists()
    abandoned = (
        (Play.status == "playing")
        & (Play.updated_ms < _days_ago(UNFINISHED_DAYS))
        # A device may have played it offline, and not have been online since.
        & ~(IS_UNPLAYED & (Play.updated_ms >= _days_ago(UNPLAYED_PRACTICE_DAYS)))
        & Play.has_rules()  # A retired play could not be continued, so it was not abandoned.
        & ~select(Save).where(Save.play_id == Play.id).exists()
        & ~has_result
        & ~in_report
    )
    kept = _newest_unfinished()
    absent = Player.username.is_(None) & (Player.created_ms < _days_ago(GUEST_DAYS))
    for seat in (Play.seat1_id, Play.seat2_id):
        recent = select(Play.id).where(seat == Player.id, Play.updated_ms >= _days_ago(GUEST_DAYS))
        absent &= ~recent.exists()
    in_use = select(LoginSession).where(
        LoginSession.player_id == Player.id, LoginSession.used_ms >= _days_ago(GUEST_DAYS)
    )
    absent &= ~in_use.exists()
    for in_room in (Room.host_id, RoomMember.player_id):
        absent &= ~select(in_room).where(in_room == Player.id).exists()
    orphaned = Play.seat1_id.is_(None) & Play.seat2_id.is_(None) & ~has_result & ~in_report
    in_play = select(Play.id).where(Play.picture_id == Picture.id, Play.status == "playing")
    unused = (Picture.created_ms < _days_ago(UNUSED_PICTURE_DAYS)) & ~in_play.exists()
    # Each undo leaves a copy of the game behind, for a device that still has it open.
    replaced = Play.replaced_by.is_not(None) & (Play.updated_ms < _days_ago(UNFINISHED_DAYS))
    past = _past_boards("day") | _past_boards("week")
    is_old_entry = AdminAction.at_ms < _days_ago(current_site.settings.log_days)
    steps: dict[str, Callable[[], int]] = {
        "unfinished plays": lambda: _delete(Play, abandoned, also_found_by=Play.id.not_in(kept)),
        "practice that an undo replaced": lambda: _delete(Play, replaced),
        "rooms": lambda: _delete(Room, Room.expires_ms <= now_ms()),
        "idle accounts": expire_idle_accounts,
        "guests": lambda: _delete(Player, absent),
        "plays of guests": lambda: _delete(Play, orphaned),
        "pictures": lambda: _delete(Picture, unused),
        "log-ins": lambda: _delete(LoginSession, ~sessions.is_live()),
        "invitations": lambda: _delete(Invitation, ~invitations.is_usable()),
        "entries of the log": lambda: _delete(AdminAction, is_old_entry),
        "rows of past days' and weeks' boards": lambda: _delete(Best, past),
        "nicknames in duels": lambda: _delete(DuelName, DuelName.expires_ms < now_ms()),
        "matches of past evenings": lambda: _delete(WallMatch, WallMatch.dealt_ms < _days_ago(2)),
        "rate counters": lambda: _delete(Counter, Counter.expires_ms < now_ms()),
    }
    return ((kind, step()) for kind, step in steps.items())


def _days_ago(days: int) -> int:
    return now_ms() - days * DAY_MS


def _newest_unfinished() -> Select[str]:
    age = func.row_number().over(
        partition_by=(Play.seat1_id, Play.game), order_by=(Play.updated_ms.desc(), Play.id)
    )
    begun = (
        select(Play.id, age.label("age"))
        .where(Play.seat1_id.is_not(None), Play.status == "playing", Play.has_moves())
        .subquery()
    )
    return select(begun.c.id).where(begun.c.age <= UNFINISHED_KEPT_PER_GAME)


def _past_boards(period: Period) -> ColumnElement[bool]:
    # Two days' margin, in case this command runs in another time zone than the site.
    oldest = str(first_day(period, _days_ago(2)))
    day = func.substr(Best.board, len(period) + 2, len(oldest))
    return Best.board.startswith(f"{period} ") & (day < oldest)


def _delete(
    model: type[Model],
    expired: ColumnElement[bool],
    also_found_by: ColumnElement[bool] | None = None,
) -> int:
    """Deletes the matching rows in short transactions, so that nobody's move waits long.

    `expired` is checked again as each row is deleted, and the costlier `also_found_by` is not.
    """
    key = list(model.__table__.primary_key)
    wanted = expired if also_found_by is None else expired & also_found_by
    found = [tuple(row) for row in db.session.execute(select(*key).where(wanted))]
    deleted = 0
    if not found:
        return 0
    with progress(f"Removing from {model.__tablename__}", len(found)) as advance:
        for start in range(0, len(found), BATCH_SIZE):
            batch = tuple_(*key).in_(found[start : start + BATCH_SIZE])
            deleted += execute_write(delete(model).where(batch, expired))
            advance(BATCH_SIZE)
            time.sleep(0.005)
    return deleted
