"""How many days running a player has finished a daily challenge."""

from datetime import date, timedelta

from sqlalchemy import select

from app.core.clock import day_of
from app.core.site import now_ms
from app.db import db
from app.models import Play, Player


def current_streak(player: Player) -> int:
    """Counts the days running with a finished challenge. Today breaks no streak until it ends."""
    finished = select(Play.daily).where(
        Play.owner_id == player.id, Play.daily_entry.is_not(None), Play.status.in_(("won", "lost"))
    )
    days = {date.fromisoformat(day) for day in db.session.scalars(finished.distinct()) if day}
    day = day_of(now_ms())
    if day not in days:
        day -= timedelta(days=1)
    length = 0
    while day - timedelta(days=length) in days:
        length += 1
    return length
