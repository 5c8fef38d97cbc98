"""Checks moves and applies them, once each."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from pydantic import Field, ValidationError

from app.core import limits
from app.core.problems import Problem, busy, from_validation_error, invalid
from app.core.site import current_site
from app.models import Play, Player
from app.plays import hooks, log
from app.plays.change import Change
from app.plays.documents import play_document
from app.plays.loading import load_play, no_such_play
from app.rules.contract import Forbidden, Move
from app.rules.messages import Message
from app.web.api import RequestBody

# Each lost race is somebody else's stored change, so only a flood uses these up.
MAX_TRIES = 50


class Moves(RequestBody):
    """Moves that are applied all or none."""

    turn: int = Field(ge=0, lt=2**31, description="The turn last seen; in a duel, the seat's.")
    moves: list[dict[str, Any]] = Field(min_length=1, max_length=limits.MAX_MOVES_PER_REQUEST)
    seat: int | None = Field(default=None, ge=1, le=2, description="Needed in a duel.")
    attempt: int | None = Field(
        default=None, ge=0, lt=2**31, description="The showing that a duel's steps answer."
    )
    brief: bool = Field(
        default=False, description="Answer without large fields of the view that never change."
    )


def update_with_retry(
    play_id: str, edit: Callable[[Change], object], loaded: Play | None = None
) -> Play:
    """Loads a play, applies its deadlines and then `edit`, and stores the result.

    It reads outside any transaction, and starts over if the play has changed meanwhile. A caller
    that has `loaded` the play already saves the first read.
    """
    for _ in range(MAX_TRIES):
        change, loaded = Change(loaded or load_play(play_id)), None
        if change.apply_deadlines():
            if change.play.closes_ms is not None and change.play.closes_ms < change.now_ms:
                for each in hooks.current_hooks():
                    each.before_closing(change.play)
            change.commit()  # This fails if a hook has changed the play.
            continue
        edit(change)
        if change.commit():
            return change.play
    raise busy(Message("This play is changing too fast. Try again."))


def update_own_play(play_id: str, player: Player | None, edit: Callable[[Change], object]) -> Play:
    """Does `update_with_retry` for a player who has a seat in the play, or raises 404."""

    def edit_if_own(change: Change) -> None:
        if not change.play.seats_of(player):
            raise no_such_play()
        edit(change)

    return update_with_retry(play_id, edit_if_own)


def apply_deadlines(play: Play) -> Play:
    """Stores the deadlines that have passed. No timer runs for a play, so readers do this."""
    if not Change(play).apply_deadlines():
        return play
    return update_with_retry(play.id, lambda change: None)


def submit_moves(play: Play, player: Player, request: Moves) -> Play:
    """Checks a player's moves and stores them. Moves that are stored already change nothing."""
    current_site.throttle.count_in_worker(limits.MOVE_REQUESTS_PER_PLAYER, player.id)
    return update_with_retry(play.id, lambda change: _apply_moves(change, player, request), play)


def _apply_moves(change: Change, player: Player, request: Moves) -> None:
    play = change.play
    if player.id not in play.holders:
        raise no_such_play()
    seat = _moving_seat(play, player, request)
    parsed = [_parse_move(play, index, fields) for index, fields in enumerate(request.moves)]
    if request.turn != play.turn_of(seat):
        if _are_stored(play, seat, request.turn, parsed):
            return
        detail = Message(
            "These moves are for turn {turn}, but it is turn {current}.",
            turn=request.turn,
            current=play.turn_of(seat),
        )
        raise Problem(409, "stale_turn", detail, play=play_document(play, player))
    if request.attempt not in (None, play.rules.attempt(play.state)):
        detail = Message("These steps answer another showing, so they were dropped.")
        raise Problem(409, "stale_attempt", detail, play=play_document(play, player))
    if play.turn + len(parsed) > limits.MAX_MOVES_PER_PLAY and current_site.settings.rate_limits:
        detail = Message(
            "A play holds at most {most} moves.",
            most=limits.MAX_MOVES_PER_PLAY,
        )
        raise invalid("moves", detail, "too_many_moves")
    for index, move in enumerate(parsed):
        if play.status != "playing":
            raise invalid(f"moves.{index}", Message("This play has ended."), "play_ended")
        try:
            change.apply_move(seat, move)
        except Forbidden as refusal:
            raise invalid(f"moves.{index}", str(refusal), refusal.code) from None


def _moving_seat(play: Play, player: Player | None, request: Moves) -> int:
    if play.is_solo:
        for name in ("seat", "attempt"):
            if getattr(request, name) is not None:
                raise invalid(
                    name, Message("{name}: only a duel has this field.", name=name), "unknown_field"
                )
        return 1
    if request.seat is None:
        raise invalid("seat", Message("seat: a duel's moves need one, 1 or 2."))
    if request.seat not in play.seats_of(player):
        raise Problem(
            403,
            "not_your_seat",
            Message("Seat {seat} is not yours.", seat=request.seat),
            field="seat",
        )
    return request.seat


def _parse_move(play: Play, index: int, fields: dict[str, Any]) -> Move:
    try:
        return play.rules.parse(fields)
    except Forbidden as refusal:
        raise invalid(f"moves.{index}", str(refusal), refusal.code) from None
    except ValidationError as error:
        raise from_validation_error(error, within=("moves", index), code="invalid_move") from None


def _are_stored(play: Play, seat: int, turn: int, moves: list[Move]) -> bool:
    """Says whether the log holds just these moves from `turn` on."""
    if turn + len(moves) > play.turn_of(seat):
        return False
    # An entry's number in the log is never before its turn.
    stored = (
        entry.fields
        for entry in log.read_log(play, first=turn)
        if entry.seat == seat and entry.turn is not None and entry.turn >= turn
    )
    return list(islice(stored, len(moves))) == [
        move.model_dump(exclude_unset=True) for move in moves
    ]
