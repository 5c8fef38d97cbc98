"""What a host does to a room as a whole. Each action may safely be asked for twice."""

import secrets
from typing import Any

import regex
from pydantic import Field
from sqlalchemy import delete, func, select

from app.core import limits
from app.core.problems import Problem, busy, invalid
from app.core.site import current_site, now_ms
from app.core.tokens import hash_token
from app.db import db, execute_write, take_lock, transactional, upsert
from app.models import Player, Room, RoomMember
from app.models.rooms import Scoring
from app.rooms import bell, codes, plans, rounds, teams
from app.rooms.knockout.hosting import stop_matches
from app.rooms.storing import lock_room, publish_room, set_closing_time
from app.rules.messages import Message
from app.web.api import RequestBody

MAX_TRIES = 5


class RoomOptions(RequestBody):
    title: str | None = Field(
        default=None, max_length=limits.MAX_ROOM_TITLE_LENGTH, description="Empty for none."
    )
    scoring: Scoring | None = Field(
        default=None, description="`points` gives points for each round's rank."
    )
    teams: int | None = Field(default=None, description="How many: 2 to 8, or 0 for none.")
    keep: bool | None = Field(
        default=None, description="For accounts. The room lasts a year after its last bell."
    )
    show_everybody: bool | None = Field(
        default=None, description="Whether the big screen lists more than the leaders."
    )
    lineup: list[plans.PlanFields] | None = Field(
        default=None,
        max_length=limits.MAX_ROUNDS_LINED_UP,
        description="The rounds after the current one.",
    )


class RoomChanges(RoomOptions):
    locked: bool | None = Field(default=None, description="Whether newcomers are refused.")
    paused: bool | None = Field(default=None, description="Whether the round's clock stands still.")
    extra_seconds: int | None = Field(
        default=None, ge=0, description="Added to this round, in all."
    )


def new_room_values(host: Player | None, plan: plans.Plan, options: RoomOptions) -> dict[str, Any]:
    """Returns the columns that a new room is asked to have, or raises 401 or 422."""
    _check_options(host, options)
    scoring = options.scoring or "score"
    return {
        **plan,
        "variant": plan["variant"] or "",
        "title": _one_line(options.title or ""),
        "scoring": scoring,
        "teams": teams.first_names(options.teams or 0),
        "is_kept": bool(options.keep),
        "shows_everybody": bool(options.show_everybody),
        "lineup": _lineup(Room(round=1, is_kept=options.keep), options, plan, scoring),
    }


@transactional
def create_room(host: Player, values: dict[str, Any], idempotency_key: str) -> Room:
    """Opens a room, or returns the one that the same request got before."""
    key = hash_token(idempotency_key) if idempotency_key else None
    take_lock("new room")  # Or requests that count at the same moment would all find room.
    execute_write(delete(Room).where(Room.expires_ms <= now_ms()))
    same_request = select(Room).filter_by(host_id=host.id, idempotency_key=key)
    for _ in range(MAX_TRIES):
        if earlier := key and db.session.scalar(same_request):
            if any(getattr(earlier, name) != value for name, value in values.items()):
                detail = Message("That Idempotency-Key was used for another room.")
                raise invalid("Idempotency-Key", detail, "key_reused")
            return earlier
        _check_limits(host)
        code = codes.new_code()
        insert = upsert(Room).values(
            code=code,
            host_id=host.id,
            secret=secrets.token_hex(32),
            created_ms=now_ms(),
            expires_ms=now_ms() + bell.lifetime_ms(Room(**values)),
            idempotency_key=key,
            **values,
        )
        if execute_write(insert.on_conflict_do_nothing()):
            return db.session.get_one(Room, code)
    raise busy(Message("No room could be opened just now. Try again."))


def rooms_of(player: Player | None) -> list[Room]:
    """Lists the rooms that a player hosts or is in, newest first."""
    if player is None:
        return []
    joined = select(RoomMember.room_code).filter_by(player_id=player.id, is_removed=False)
    either = joined.union(select(Room.code).filter_by(host_id=player.id))
    found = db.session.scalars(
        select(Room).where(Room.code.in_(either)).order_by(Room.created_ms.desc())
    )
    return [room for room in found if not room.is_gone_at(now_ms())]


@transactional
def change_room(code: str, host: Player | None, changes: RoomChanges) -> Room:
    """Makes all the changes that are named, or none."""
    _check_options(host, changes)
    room = lock_room(code)
    if changes.title is not None:
        room.title = _one_line(changes.title)
    if changes.scoring == "score" and room.scoring == "points":
        raise invalid(
            "scoring", Message("A room that gives points cannot go back to adding scores.")
        )
    room.scoring = changes.scoring or room.scoring
    if changes.keep not in (None, room.is_kept):
        room.is_kept = bool(changes.keep)
        room.expires_ms = max(now_ms(), room.ends_ms or 0) + bell.lifetime_ms(room)
    if changes.show_everybody is not None:
        room.shows_everybody = changes.show_everybody
    if changes.locked is not None:
        room.is_locked = changes.locked
    if changes.lineup is not None:
        room.lineup = _lineup(room, changes, plans.plan_of(room), room.scoring)
    if changes.teams is not None:
        teams.set_count(room, changes.teams)
    if changes.extra_seconds is not None:
        plans.check_range("extra_seconds", changes.extra_seconds, limits.MAX_ROOM_SECONDS)
        rounds.add_time(room, changes.extra_seconds)
    if changes.paused is not None:
        rounds.set_paused(room, changes.paused)
    publish_room(code)
    return room


@transactional
def delete_room(code: str) -> None:
    """Deletes a room with its nicknames and standings. Attempts that are under way end."""
    stop_matches(room := lock_room(code))
    if room.status_at(now_ms()) == "running":
        set_closing_time(now_ms() - 1, RoomMember.room_code == code)
    db.session.execute(delete(Room).filter_by(code=code))
    publish_room(code)


def _one_line(title: str) -> str:
    return " ".join(regex.sub(r"\p{Cc}", " ", title).split())


def _check_options(host: Player | None, options: RoomOptions) -> None:
    if options.keep and not (host and host.is_authenticated):
        detail = Message("Keeping a room for a year takes an account. Log in first.")
        raise Problem(401, "log_in_first", detail, field="keep")
    if options.teams and not teams.MIN_TEAMS <= options.teams <= teams.MAX_TEAMS:
        raise invalid(
            "teams",
            Message(
                "teams: a room has {least} to {most}, or none.",
                least=teams.MIN_TEAMS,
                most=teams.MAX_TEAMS,
            ),
        )


def _lineup(
    room: Room, options: RoomOptions, plan: plans.Plan, scoring: Scoring
) -> list[plans.Plan]:
    lineup = plans.resolve_lineup(options.lineup or (), plan, scoring)
    most = current_site.throttle.allowed(rounds.most_rounds(room))
    if lineup and room.round + len(lineup) > most:
        raise invalid(
            "lineup", Message("lineup: this room can have {most} rounds in all.", most=most)
        )
    return lineup


def _check_limits(host: Player) -> None:
    throttle, count = current_site.throttle, select(func.count()).select_from(Room)
    hosted = db.session.scalar(count.where(Room.host_id == host.id)) or 0
    if throttle.is_reached(limits.MAX_ROOMS_PER_HOST, hosted):
        raise Problem(
            429,
            "too_many_rooms",
            Message("You host {hosted} rooms already. Delete one first.", hosted=hosted),
        )
    if throttle.is_reached(limits.MAX_ROOMS_PER_SITE, db.session.scalar(count) or 0):
        raise Problem(429, "too_many_rooms", Message("This site has as many rooms as it allows."))
