"""Puts into words what decides between equal scores."""

from collections.abc import Sequence
from typing import Any

from app.rules.contract import Rules

MILLISECONDS = "ms"
IRREGULAR_SINGULARS = {"lives": "life"}


def tie_parts(rules: Rules[Any], ties: Sequence[int]) -> list[str]:
    """Returns each tie-breaker as text, such as "2 mistakes", or "" for one that has no unit."""
    return [_with_unit(value, unit) for value, unit in zip(ties, rules.tie_units, strict=True)]


def tie_text(rules: Rules[Any], ties: Sequence[int]) -> str:
    """Returns the tie-breakers as one text, such as "31 moves, 0:42.5"."""
    return ", ".join(filter(None, tie_parts(rules, ties)))


def format_duration(duration_ms: int) -> str:
    """Writes a duration to a tenth of a second, such as "0:42.5" or "1:03:20.0"."""
    minutes, tenths = divmod(duration_ms // 100, 600)
    hours, minutes = divmod(minutes, 60)
    return (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{tenths / 10:04.1f}"


def _with_unit(value: int, unit: str) -> str:
    if unit == MILLISECONDS:
        return format_duration(value)
    noun, space, rest = unit.partition(" ")
    if value == 1:
        noun = IRREGULAR_SINGULARS.get(noun, noun.removesuffix("s"))
    return f"{value:,} {noun}{space}{rest}" if unit else ""
