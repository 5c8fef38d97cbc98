"""Puts into words what decides between equal scores."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.core.i18n import format_number, gettext, ngettext, translate
from app.rules.contract import Message, PluralMessage, Rules

MILLISECONDS = "ms"
AFTER = "after"
Fact = tuple[str, int | str]
"""A unit and its amount, for a page to put into its own language. A time is written out."""


class Unit(NamedTuple):
    amount: PluralMessage
    heading: Message
    preference: Message


UNITS = {
    "moves": Unit(
        PluralMessage("{count} move", "{count} moves"), Message("Moves"), Message("fewer moves")
    ),
    "moves (with undos)": Unit(
        PluralMessage("{count} move (with undos)", "{count} moves (with undos)"),
        Message("Moves"),
        Message("fewer moves (with undos)"),
    ),
    "mistakes": Unit(
        PluralMessage("{count} mistake", "{count} mistakes"),
        Message("Mistakes"),
        Message("fewer mistakes"),
    ),
    "lives lost": Unit(
        PluralMessage("{count} life lost", "{count} lives lost"),
        Message("Lives lost"),
        Message("fewer lives lost"),
    ),
    "missed notes": Unit(
        PluralMessage("{count} missed note", "{count} missed notes"),
        Message("Missed notes"),
        Message("fewer missed notes"),
    ),
}
"""The units that are translated. An add-on's own is an English plural."""


def tie_heading(unit: str) -> str:
    """Names a tie-breaker's column in a workbook."""
    if unit == MILLISECONDS:
        return gettext("Milliseconds")
    return translate(UNITS[unit].heading) if unit in UNITS else unit.partition(" (")[0].capitalize()


def tie_rule(rules: Rules[Any]) -> str:
    """Says what decides between equal scores."""
    known = {name: unit.preference for name, unit in UNITS.items()} | {
        MILLISECONDS: Message("less time")
    }
    wanted = [
        known.get(unit) or Message("fewer {things}", things=unit)
        for unit in rules.tie_units
        if unit
    ]
    if not wanted:
        return gettext("Of equal scores, the earlier one comes first.")
    if len(wanted) == 1:
        return gettext("Ties go to {first}, then the earlier score.", first=wanted[0])
    return gettext(
        "Ties go to {first}, then {second}, then the earlier score.",
        first=wanted[0],
        second=wanted[1],
    )


def tie_facts(rules: Rules[Any], ties: Sequence[int], exact: bool = False) -> list[Fact]:
    return [
        (unit, format_duration(value, exact) if unit == MILLISECONDS else value)
        for value, unit in zip(ties, rules.tie_units, strict=True)
    ]


def tie_parts(rules: Rules[Any], ties: Sequence[int]) -> list[str]:
    """Returns each tie-breaker as text, such as "2 mistakes", or "" for one that has no unit."""
    return [describe_fact(*fact) for fact in tie_facts(rules, ties)]


def format_duration(duration_ms: int, exact: bool = False) -> str:
    """Writes a duration, such as "0:42.5" or "1:03:20.0". An `exact` one has the milliseconds."""
    minutes, rest_ms = divmod(duration_ms, 60_000)
    hours, minutes = divmod(minutes, 60)
    seconds = f"{rest_ms / 1000:06.3f}"[: 6 if exact else 4]
    return f"{hours}:{minutes:02}:{seconds}" if hours else f"{minutes}:{seconds}"


def describe_fact(unit: str, value: int | str) -> str:
    if isinstance(value, str):
        return gettext("after {time}", time=value) if unit == AFTER else value
    if unit in UNITS:
        amount = UNITS[unit].amount
        return ngettext(amount.source, amount.plural or "", value)
    noun, space, rest = unit.partition(" ")
    if value == 1:
        noun = noun.removesuffix("s")
    return f"{format_number(value)} {noun}{space}{rest}" if unit else ""
