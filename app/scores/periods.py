"""The names of leaderboards. A new day or week has a new name, so nothing is ever reset."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from app.core.problems import invalid
from app.core.site import current_site, now_ms
from app.rules.messages import Message

Period = Literal["all", "week", "day"]
PERIODS: tuple[Period, ...] = ("all", "week", "day")
DAY_PATTERN = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"


class DayQuery(BaseModel):
    day: str | None = Field(default=None, pattern=DAY_PATTERN, description="By default, today.")

    def resolve(self) -> date:
        """Returns the day, or raises 422 if it has not come yet."""
        day = parse_day(self.day, "day") if self.day else challenge_day()
        if day > challenge_day():
            raise invalid("day", Message("That day has not come yet."), "day_not_past")
        return day


def parse_day(text: str, field: str) -> date:
    """Reads a day that matches `DAY_PATTERN`, or raises 422."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise invalid(field, Message("{field}: there is no such day.", field=field)) from None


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
