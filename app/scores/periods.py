"""The names of boards. A new day or week is a new name, so nothing is ever reset."""

from typing import Literal

from app.core.clock import day_of, monday_of

Period = Literal["all", "week", "day"]
PERIODS: tuple[Period, ...] = ("all", "week", "day")


def board_name(game: str, mode: str, period: Period, at_ms: int) -> str:
    day = day_of(at_ms)
    span = {"all": "all", "week": f"week {monday_of(at_ms)}", "day": f"day {day}"}[period]
    return f"{span}/{game}/{mode}"


def daily_board_name(game: str, day: str) -> str:
    return f"daily {day}/{game}"
