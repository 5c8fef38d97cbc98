"""Keeps leaderboards and streaks whole when the site's time zone changes."""

from sqlalchemy import delete, select

from app.core.calendar import ZoneChange, load_zone_changes, store_zone_changes
from app.core.clock import DAY_MS
from app.core.site import current_site, now_ms
from app.db import db, transactional
from app.models import Best, Play, Result
from app.scores import recording


@transactional
def apply_time_zone() -> None:
    """Notes a new time zone, and works out today's and this week's boards in it."""
    changes, zone = load_zone_changes(), current_site.settings.timezone
    previous = changes[-1].new_zone if changes else "UTC"
    if zone == previous:
        return
    # On a site where nobody has played yet, the zone counts as having always been this one.
    is_in_use = db.session.scalar(select(Play.id).limit(1)) is not None
    change = ZoneChange(now_ms(), previous, zone) if is_in_use else ZoneChange(0, zone, zone)
    store_zone_changes([*changes, change])
    db.session.execute(
        delete(Best).where(Best.board.startswith("day ") | Best.board.startswith("week "))
    )
    recent = select(Result.player_id).where(Result.earned_ms > now_ms() - 8 * DAY_MS).distinct()
    for player_id in db.session.scalars(recent).all():
        recording.enter_bests(player_id)
