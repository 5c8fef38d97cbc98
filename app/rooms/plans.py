"""What a round plays, and for how long."""

from collections.abc import Sequence

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from app.catalogue import current_games, find_game
from app.core import limits
from app.core.problems import invalid
from app.core.site import current_site
from app.core.variants import VariantFields
from app.models import Room
from app.models.rooms import Scoring
from app.rules.messages import Message
from app.web.api import RequestBody

USUAL_SECONDS = 300


class Plan(TypedDict):
    game: str
    mode: str
    variant: str | None
    seconds: int


class PlanFields(RequestBody, VariantFields):
    """What is left out stays as in the round before. Another game starts from its defaults."""

    game: str | None = Field(default=None, max_length=32)
    mode: str | None = Field(default=None, max_length=32)
    seconds: int | SkipJsonSchema[None] = Field(
        default=None,
        description="A round's length: 10 seconds to a week, on most sites. A knockout only "
        "hands it on to the next round.",
    )


def plan_of(room: Room) -> Plan:
    """Returns the plan of the room's current round."""
    variant = room.variant or None
    return {"game": room.game, "mode": room.mode, "variant": variant, "seconds": room.seconds}


def resolve_plan(fields: PlanFields, before: Plan | None = None) -> Plan:
    """Fills in what a request leaves out, or raises 422."""
    game = find_game(fields.game or (before["game"] if before else ""), 422)
    same_game = before if before and before["game"] == game.id else None
    mode = game.resolve_mode(same_game["mode"] if same_game and not fields.mode else fields.mode)
    game.require_ranked(mode, "mode")
    seconds = before["seconds"] if before and fields.seconds is None else fields.seconds
    if seconds is None and not game.is_solo:
        seconds = _usual_seconds()
    if seconds is None:
        raise invalid("seconds", Message("seconds: a round needs a length."))
    check_range("seconds", seconds, limits.MAX_ROOM_SECONDS, limits.MIN_ROOM_SECONDS)
    kept_variant = same_game["variant"] if same_game and same_game["mode"] == mode else None
    variant = game.resolve_variant(mode, fields.wanted_variant or kept_variant)
    return {"game": game.id, "mode": mode, "variant": variant or None, "seconds": seconds}


def resolve_lineup(lineup: Sequence[PlanFields], before: Plan, scoring: Scoring) -> list[Plan]:
    """Resolves each coming round against the one before it, or raises 422."""
    plans = [before]
    for fields in lineup:
        plans.append(resolve_plan(fields, plans[-1]))
        check_comparable(plans[-1], before, scoring)
    return plans[1:]


def check_comparable(plan: Plan, before: Plan, scoring: Scoring) -> None:
    """Raises 422 if a room would add up the scores of different games or modes."""
    for field in ("game", "mode"):
        if scoring != "points" and plan[field] != before[field]:
            detail = Message(
                "Scores of different games or modes cannot be added. Give points by rank."
            )
            raise invalid(field, detail, "needs_points")


def coming_rounds(room: Room) -> list[Plan]:
    """Lists the rounds that are lined up, without those whose game or mode the site has lost."""
    return [
        plan
        for plan in room.lineup
        if plan["game"] in current_games and plan["mode"] in current_games[plan["game"]].modes
    ]


def _usual_seconds() -> int:
    allowed = current_site.throttle.allowed
    least, most = allowed(limits.MIN_ROOM_SECONDS), allowed(limits.MAX_ROOM_SECONDS)
    return min(max(least, USUAL_SECONDS), most)


def check_range(field: str, value: int, most: limits.Cap, least: limits.Cap | None = None) -> None:
    allowed = current_site.throttle.allowed
    if value > allowed(most):
        raise invalid(
            field,
            Message("{field}: this site allows {most} at most.", field=field, most=allowed(most)),
        )
    if least and value < allowed(least):
        raise invalid(
            field,
            Message(
                "{field}: this site needs {least} at least.", field=field, least=allowed(least)
            ),
        )
