"""A member's attempts. Everybody's nth attempt in a round is the same deal."""

import hmac

from sqlalchemy import insert, update

from app.core.problems import Problem, busy, invalid
from app.core.site import now_ms
from app.db import execute_write
from app.models import Play, Player, Room, RoomAttempt, RoomMember
from app.pictures import storage
from app.plays import referee, starting
from app.plays.deals import AlreadyDealt, fresh_deal
from app.plays.loading import find_play
from app.rooms import codes, tallies
from app.rooms.knockout import seats
from app.rooms.storing import lock_room
from app.rules.messages import Message

ALLOWED_FIELDS = {"game", "mode", "room", "picture"}


def current_attempt(code: str, player: Player | None, request: starting.DealRequest) -> Play:
    """Returns the member's unfinished attempt, or else deals the next."""
    for _ in range(starting.MAX_TRIES):
        room = codes.load_room(code, player)
        _check_request(room, request)
        member = codes.find_member(room, player)
        if player is None or member is None or member.is_removed:
            raise not_a_member()
        _require_running(room)
        if room.is_knockout:
            return seats.current_match(room, member, player)
        latest = find_play(member.play_id) if member.play_id else None
        if latest and (latest := referee.apply_deadlines(latest)).status == "playing":
            return latest
        starting.check_limits(player)
        if request.picture is not None:
            storage.check_owner(request.picture, player)
        try:
            return _deal_next(room, member, latest, request.picture)
        except AlreadyDealt:
            continue  # The next try finds the play that won the race.
    raise busy(Message("Too many games were started at once. Try again."))


def not_a_member() -> Problem:
    return Problem(403, "not_a_member", Message("You are not in this room. Join it first."))


def deal_key(room: Room, round_name: int | str, number: int) -> bytes:
    """Returns the key to everybody's nth deal in a round, counted from 1."""
    return hmac.digest(bytes.fromhex(room.secret), f"{round_name} {number - 1}".encode(), "sha256")


def _check_request(room: Room, request: starting.DealRequest) -> None:
    if others := sorted(request.model_dump(exclude_defaults=True).keys() - ALLOWED_FIELDS):
        raise invalid(
            others[0], Message("A play cannot have both `room` and `{value}`.", value=others[0])
        )
    for field, wanted in (("game", room.game), ("mode", room.mode)):
        if getattr(request, field) not in (None, wanted):
            raise invalid(
                field, Message("This room plays {game}, in {mode}.", game=room.game, mode=room.mode)
            )


def _require_running(room: Room) -> None:
    if (status := room.status_at(now_ms())) != "running":
        detail = (
            Message("The round has ended.")
            if status == "ended"
            else Message("The round has not started yet.")
        )
        raise Problem(409, "not_running", detail)
    if room.is_paused_at(now_ms()):
        raise Problem(409, "paused", Message("The host has paused the round."))


def _deal_next(room: Room, member: RoomMember, latest: Play | None, picture_id: str | None) -> Play:
    name = f"warm-up {room.starts_ms}" if room.is_warm_up else room.round
    key = deal_key(room, name, member.attempts + 1)
    game = room.catalogue_entry
    deal = fresh_deal(game, room.mode, key, game.load_variant(room.mode, room.variant))
    play = deal.play
    play.owner_id = play.seat1_id = member.player_id
    play.room_code, play.kind, play.picture_id = room.code, "contest", picture_id
    tally, starts_ms = tallies.Tally(*member.tally), room.starts_ms
    if latest:
        tally = tallies.with_attempt(room, tally, latest.id, latest.contest_score)
    as_read = {name: getattr(member, name) for name in ("id", "player_id", "play_id", "attempts")}
    attempt = {"member_id": member.id, "round": room.round, "number": member.attempts + 1}

    def count_attempt() -> None:
        locked = lock_room(room.code, shared=True)
        _require_running(locked)
        play.closes_ms = locked.closes_ms
        changes = {"attempts": attempt["number"], "play_id": play.id, "tally": tally}
        changes["came_ms"] = now_ms()
        unchanged = update(RoomMember).filter_by(**as_read, is_removed=False)
        if locked.starts_ms != starts_ms or not execute_write(unchanged.values(changes)):
            raise AlreadyDealt
        if latest:
            tallies.note_attempt(latest.id, latest.status, latest.contest_score, latest.turn)

    deal.first_writes.append(count_attempt)
    if not room.is_warm_up:
        listed = insert(RoomAttempt).values(play_id=play.id, **attempt)
        deal.extra_writes.append(lambda: execute_write(listed))
    deal.store()
    return play
