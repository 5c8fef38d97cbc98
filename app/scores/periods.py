"""The names of leaderboards. A new day or week has a new name, so nothing is ever reset."""

from typing import Literal

from app.core.clock import day_of, monday_of
from app.core.site import now_ms

Period = Literal["all", "week", "day"]
PERIODS: tuple[Period, ...] = ("all", "week", "day")


def board_name(game: str, mode: str, period: Period, at_ms: int) -> str:
    span = {"all": "all", "week": f"week {monday_of(at_ms)}", "day": f"day {day_of(at_ms)}"}[period]
    return f"{span}/{game}/{mode}"


def daily_board_name(game: str, day: str) -> str:
    return f"daily {day}/{game}"


def is_daily_open(day: str | None) -> bool:
    """Says whether a day's challenge is still ranked. Until then its deals stay secret."""
    return day is not None and day >= day_of(now_ms()).isoformat()
