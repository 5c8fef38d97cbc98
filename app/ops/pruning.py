"""Removes what has expired. An account's saves, scores and finished plays never do."""

import time

from sqlalchemy import ColumnElement, Table, func, select, tuple_

from app.accounts.sessions import LIFETIME_DAYS
from app.accounts.tables import players, sessions
from app.core.clock import DAY_MS, day_of, monday_of
from app.core.site import Site
from app.core.throttle import counters
from app.pictures.tables import pictures
from app.plays.tables import plays, saves
from app.scores.tables import bests, results

UNFINISHED_DAYS = 30
GUEST_DAYS = 90
UNUSED_PICTURE_DAYS = 30
ROWS_AT_ONCE = 200


def prune(site: Site) -> dict[str, int]:
    """Returns how many of each kind went."""
    now_ms = site.clock()

    def days_ago(days: int) -> int:
        return now_ms - days * DAY_MS

    abandoned = (
        (plays.c.status == "playing")
        & (plays.c.updated_ms < days_ago(UNFINISHED_DAYS))
        & ~select(saves).where(saves.c.play_id == plays.c.id).exists()
        & ~select(results).where(results.c.play_id == plays.c.id).exists()
    )
    absent = players.c.username.is_(None) & (players.c.created_ms < days_ago(GUEST_DAYS))
    for seat in (plays.c.seat1_id, plays.c.seat2_id):
        lately = (seat == players.c.id) & (plays.c.updated_ms >= days_ago(GUEST_DAYS))
        absent &= ~select(plays.c.id).where(lately).exists()
    nobodys = (
        plays.c.seat1_id.is_(None)
        & plays.c.seat2_id.is_(None)
        & ~select(results).where(results.c.play_id == plays.c.id).exists()
    )
    in_play = (plays.c.picture_id == pictures.c.id) & (plays.c.status == "playing")
    unused = (pictures.c.created_ms < days_ago(UNUSED_PICTURE_DAYS)) & ~select(plays.c.id).where(
        in_play
    ).exists()
    past = _boards_before("day", day_of(now_ms).isoformat()) | _boards_before(
        "week", monday_of(now_ms).isoformat()
    )
    return {
        "unfinished plays": _delete(site, plays, abandoned),
        "guests": _delete(site, players, absent),
        "plays of guests": _delete(site, plays, nobodys),
        "pictures": _delete(site, pictures, unused),
        "log-ins": _delete(site, sessions, sessions.c.created_ms < days_ago(LIFETIME_DAYS)),
        "rows of past days' and weeks' boards": _delete(site, bests, past),
        "rate counters": _delete(site, counters, counters.c.expires_ms < now_ms),
    }


def _boards_before(period: str, first_day: str) -> ColumnElement[bool]:
    day = func.substr(bests.c.board, len(period) + 2, len(first_day))
    return bests.c.board.startswith(f"{period} ") & (day < first_day)


def _delete(site: Site, table: Table, expired: ColumnElement[bool]) -> int:
    """In short transactions, so that nobody's move waits long."""
    key = list(table.primary_key)
    found = [tuple(row) for row in site.db.all(select(*key).where(expired))]
    deleted = 0
    for start in range(0, len(found), ROWS_AT_ONCE):
        chosen = tuple_(*key).in_(found[start : start + ROWS_AT_ONCE])
        deleted += site.db.execute(table.delete().where(chosen, expired))
        time.sleep(0.005)
    return deleted
