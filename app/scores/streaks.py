"""How many days running a player has finished a daily challenge."""

from sqlalchemy import select

from app.core.calendar import ONE_DAY
from app.core.site import current_site
from app.db import db
from app.models import Play, Player
from app.scores.periods import challenge_day, is_daily_open


def current_streak(player: Player) -> int:
    """Counts the days running with a finished challenge. A day that is still open breaks none."""
    finished = select(Play.daily).where(
        Play.owner_id == player.id,
        Play.daily_entry > "",
        Play.status.in_(("won", "lost")),
        Play.unranked.is_distinct_from("late"),
    )
    days = set(db.session.scalars(finished))
    day, length = challenge_day(), 0
    while True:
        if str(day) in days:
            length += 1
        elif not (
            current_site.calendar.is_cut_short(day) or (not length and is_daily_open(str(day)))
        ):
            return length
        day -= ONE_DAY
