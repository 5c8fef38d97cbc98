"""Puts into words what decides between equal scores."""

from collections.abc import Sequence
from typing import Any

from app.rules.contract import Rules

MILLISECONDS = "ms"
IRREGULAR_SINGULARS = {"lives": "life"}


def tie_parts(rules: Rules[Any], ties: Sequence[int], exact: bool = False) -> list[str]:
    """Returns each tie-breaker as text, such as "2 mistakes", or "" for one that has no unit."""
    return [
        _with_unit(value, unit, exact) for value, unit in zip(ties, rules.tie_units, strict=True)
    ]


def format_duration(duration_ms: int, exact: bool = False) -> str:
    """Writes a duration, such as "0:42.5" or "1:03:20.0". An `exact` one has the milliseconds."""
    minutes, rest_ms = divmod(duration_ms, 60_000)
    hours, minutes = divmod(minutes, 60)
    seconds = f"{rest_ms / 1000:06.3f}"[: 6 if exact else 4]
    return f"{hours}:{minutes:02}:{seconds}" if hours else f"{minutes}:{seconds}"


def _with_unit(value: int, unit: str, exact: bool) -> str:
    if unit == MILLISECONDS:
        return format_duration(value, exact)
    noun, space, rest = unit.partition(" ")
    if value == 1:
        noun = IRREGULAR_SINGULARS.get(noun, noun.removesuffix("s"))
    return f"{value:,} {noun}{space}{rest}" if unit else ""
