"""Checks moves and applies them, once each."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.accounts.sessions import Player
from app.core import limits
from app.core.problems import Problem, busy, first_fault, invalid
from app.core.site import Site
from app.plays import log
from app.plays.change import Change
from app.plays.documents import play_document
from app.plays.play import Play, load, no_such_play
from app.rules.contract import Forbidden, Move

# Each lost race is somebody else's stored change, so only a flood uses these up.
TRIES = 50


class Moves(BaseModel):
    """Moves that are applied all or none."""

    model_config = ConfigDict(extra="forbid", strict=True)

    turn: int = Field(ge=0, lt=2**31, description="The turn last seen; in a duel, the seat's.")
    moves: list[dict[str, Any]] = Field(min_length=1, max_length=limits.MOVES_A_REQUEST)
    seat: int | None = Field(default=None, ge=1, le=2, description="Needed in a duel.")
    attempt: int | None = Field(
        default=None, ge=0, lt=2**31, description="The showing that a duel's steps answer."
    )


def amend(site: Site, play_id: str, edit: Callable[[Change], object]) -> Play:
    """Reads outside any transaction, and starts over if the play changed meanwhile."""
    for _ in range(TRIES):
        change = Change(site, load(site, play_id))
        if change.meet_deadlines():
            change.commit()
            continue
        edit(change)
        if change.commit():
            return change.play
    raise busy("This play is changing too fast. Try again.")


def amend_own(
    site: Site, play_id: str, player: Player | None, edit: Callable[[Change], object]
) -> Play:
    def guarded(change: Change) -> None:
        if not change.play.seats_of(player):
            raise no_such_play()
        edit(change)

    return amend(site, play_id, guarded)


def up_to_date(site: Site, play: Play) -> Play:
    """No timer runs for a play. Whoever looks at it first meets its deadlines."""
    due_ms = play.deadline_ms()
    if due_ms is None or due_ms > site.clock():
        return play
    return amend(site, play.id, lambda change: None)


def submit(site: Site, play_id: str, player: Player | None, request: Moves) -> Play:
    if player:
        site.throttle.in_worker(limits.MOVE_REQUESTS_BY_PLAYER, player.id)
    return amend_own(site, play_id, player, lambda change: _judge(change, player, request))


def _judge(change: Change, player: Player | None, request: Moves) -> None:
    site, play = change.site, change.play
    seat = _seat(play, player, request)
    parsed = [_parse(play, index, fields) for index, fields in enumerate(request.moves)]
    if request.turn != play.turn_of(seat):
        if _applied_already(site, play, seat, request.turn, parsed):
            return
        detail = f"These moves are for turn {request.turn}, but it is turn {play.turn_of(seat)}."
        raise Problem(409, "stale_turn", detail, play=play_document(site, play, player))
    if request.attempt not in (None, play.rules.attempt(play.state)):
        detail = "These steps answer another showing, so they were dropped."
        raise Problem(409, "stale_attempt", detail, play=play_document(site, play, player))
    if site.settings.rate_limits and play.turn + len(parsed) > limits.MOVES_A_PLAY:
        detail = f"A play holds at most {limits.MOVES_A_PLAY:,} moves."
        raise invalid("moves", detail, "too_many_moves")
    for index, move in enumerate(parsed):
        if play.status != "playing":
            raise invalid(f"moves.{index}", "This play has ended.", "play_ended")
        try:
            change.move(seat, move)
        except Forbidden as refusal:
            raise invalid(f"moves.{index}", str(refusal), refusal.code) from None


def _seat(play: Play, player: Player | None, request: Moves) -> int:
    if play.rules.seats == 1:
        for name in ("seat", "attempt"):
            if getattr(request, name) is not None:
                raise invalid(name, f"{name}: only a duel has this field.", "unknown_field")
        return 1
    if request.seat is None:
        raise invalid("seat", "seat: a duel's moves need one, 1 or 2.")
    if request.seat not in play.seats_of(player):
        raise Problem(403, "not_your_seat", f"Seat {request.seat} is not yours.", field="seat")
    return request.seat


def _parse(play: Play, index: int, fields: dict[str, Any]) -> Move:
    try:
        return play.rules.parse(fields)
    except Forbidden as refusal:
        raise invalid(f"moves.{index}", str(refusal), refusal.code) from None
    except ValidationError as error:
        raise first_fault(error, within=("moves", index), code="invalid_move") from None


def _applied_already(site: Site, play: Play, seat: int, turn: int, parsed: list[Move]) -> bool:
    if turn + len(parsed) > play.turn_of(seat):
        return False
    # An entry's place in the log is never before its turn.
    stored = [
        entry.fields
        for entry in log.read(site, play, first=turn)
        if entry.seat == seat and entry.turn is not None and entry.turn >= turn
    ]
    return stored[: len(parsed)] == [move.model_dump(exclude_unset=True) for move in parsed]
