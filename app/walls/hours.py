"""Whether a wall is open, by its operator's switches and by the site's clock."""

import re
from datetime import datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from app.core.problems import Problem, invalid
from app.core.site import current_site, now_ms
from app.models import Wall
from app.rules.messages import Message

WallState = Literal["open", "paused", "blacked_out", "closed"]

TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")
EVENING_ENDS = time(6)


def state_of(wall: Wall) -> WallState:
    if wall.is_blacked_out:
        return "blacked_out"
    if is_closed(wall):
        return "closed"
    return "paused" if wall.is_paused else "open"


def is_closed(wall: Wall) -> bool:
    """Says whether it is outside the wall's opening hours, which may span midnight."""
    if wall.opens_at is None or wall.closes_at is None:
        return False
    now = f"{_local_now():%H:%M}"
    if wall.opens_at < wall.closes_at:
        return not wall.opens_at <= now < wall.closes_at
    return wall.closes_at <= now < wall.opens_at


def check_open(wall: Wall) -> None:
    """Raises 409 unless a game may start on the wall."""
    if is_closed(wall):
        raise Problem(
            409,
            "wall_closed",
            Message("This wall is closed. It opens at {opens_at}.", opens_at=wall.opens_at),
        )
    if state_of(wall) != "open":
        raise Problem(409, "wall_paused", Message("This wall is taking a break."))


def parse_time(text: str, field: str) -> str:
    """Returns a time of day as `HH:MM`, or raises 422."""
    if found := TIME_OF_DAY.fullmatch(text.strip()):
        return f"{found[1]:0>2}:{found[2]}"
    raise invalid(
        field,
        Message("{field}: a time of day runs from 00:00 to 23:59, such as 18:30.", field=field),
    )


def evening_began_ms() -> int:
    """Returns when it was last six in the morning, so that midnight does not split an evening."""
    now = _local_now()
    day = now.date() if now.time() >= EVENING_ENDS else now.date() - timedelta(days=1)
    return int(datetime.combine(day, EVENING_ENDS, now.tzinfo).timestamp()) * 1000


def _local_now() -> datetime:
    return datetime.fromtimestamp(now_ms() // 1000, ZoneInfo(current_site.settings.timezone))
