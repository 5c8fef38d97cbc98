"""How many days running a player has finished a daily challenge."""

from datetime import date

from sqlalchemy import select

from app.core.calendar import ONE_DAY
from app.core.site import current_site
from app.db import db
from app.models import Play, Player
from app.scores.periods import challenge_day, is_daily_open

DAYS_READ = 64
"""How far each query looks back, so that a short streak reads no long history."""


def current_streak(player: Player) -> int:
    """Counts the days running with a finished challenge. A day that is still open breaks none."""
    day, length = challenge_day(), 0
    read_from, days = day + ONE_DAY, set[str | None]()
    while True:
        if day < read_from:
            read_from = day - DAYS_READ * ONE_DAY
            days = _days_finished(player, read_from, day)
        if str(day) in days:
            length += 1
        elif not (
            current_site.calendar.is_cut_short(day) or (not length and is_daily_open(str(day)))
        ):
            return length
        day -= ONE_DAY


def _days_finished(player: Player, first: date, last: date) -> set[str | None]:
    finished = select(Play.daily).where(
        Play.attempts_between(player.id, first, last),
        Play.status.in_(("won", "lost")),
        Play.unranked.is_distinct_from("late"),
    )
    return set(db.session.scalars(finished))
