"""How many people played, and how many games, on each of the last days."""

from datetime import date, timedelta
from itertools import chain
from typing import NamedTuple

from sqlalchemy import func, select, union

from app.core.calendar import ONE_DAY
from app.core.site import current_site, now_ms
from app.core.slicing import in_slices
from app.db import db
from app.models import Play

DAYS = 28
"""Fewer than an unfinished play is kept for, so that no prune changes a past day."""


class Day(NamedTuple):
    day: date
    players: int
    """Guests count too."""
    games: int


def recent_days() -> list[Day]:
    """Returns the last four weeks, with today last."""
    today = current_site.calendar.day_of(now_ms())
    days = (_count(today - timedelta(back)) for back in reversed(range(DAYS)))
    return list(chain.from_iterable(in_slices(days)))


def _count(day: date) -> Day:
    start_of = current_site.calendar.start_of
    # Opening a page deals a game, and each undo in practice leaves a copy of one.
    played = (
        select(Play.seat1_id, Play.seat2_id)
        .where(Play.created_ms >= start_of(day), Play.created_ms < start_of(day + ONE_DAY))
        .where(Play.has_moves(), Play.replaced_by.is_(None))
        .cte()
    )
    players = union(select(played.c.seat1_id), select(played.c.seat2_id)).subquery()
    counts = select(
        select(func.count(players.c.seat1_id)).scalar_subquery(),
        select(func.count()).select_from(played).scalar_subquery(),
    )
    return Day(day, *db.session.execute(counts).one())
