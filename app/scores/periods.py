"""The names of leaderboards. A new day or week has a new name, so nothing is ever reset."""

from datetime import date
from typing import Literal

from app.core.site import current_site, now_ms

Period = Literal["all", "week", "day"]
PERIODS: tuple[Period, ...] = ("all", "week", "day")


def first_day(period: Period, at_ms: int) -> date | None:
    """Returns the first day of the week or the day that holds `at_ms`, or None for all time."""
    calendar = current_site.calendar
    if period == "all":
        return None
    return calendar.monday_of(at_ms) if period == "week" else calendar.day_of(at_ms)


def board_name(game: str, mode: str, period: Period, at_ms: int, variant: str = "") -> str:
    span = "all" if period == "all" else f"{period} {first_day(period, at_ms)}"
    return f"{span}/{game}/{mode}/{variant}" if variant else f"{span}/{game}/{mode}"


def daily_board_name(game: str, day: str) -> str:
    return f"daily {day}/{game}"


def challenge_day() -> date:
    """Returns the day whose challenge is dealt now."""
    return current_site.calendar.challenge_day(now_ms())


def is_daily_open(day: str | None) -> bool:
    """Says whether a day's challenge is still ranked. Until then its deals stay secret."""
    if day is None:
        return False
    closes_ms = current_site.calendar.challenge_closes_ms
    return day >= str(challenge_day()) or now_ms() < closes_ms(date.fromisoformat(day))
