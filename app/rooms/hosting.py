"""What a host does to a room as a whole. Each action may safely be asked for twice."""

import secrets

from sqlalchemy import delete, func, select

from app.catalogue import Game
from app.core import limits
from app.core.clock import DAY_MS
from app.core.problems import Problem, busy, invalid
from app.core.site import current_site, now_ms
from app.core.tokens import hash_token
from app.db import db, execute_write, take_lock, transactional, upsert
from app.models import Player, Room, RoomMember
from app.rooms import codes
from app.rooms.attempts import set_closing_time
from app.rooms.standings import rank_members
from app.rooms.streams import publish_room
from app.rooms.tallies import settled_tallies

MAX_TRIES = 5


@transactional
def create_room(
    host: Player, game: Game, mode: str, variant: str, seconds: int, idempotency_key: str
) -> Room:
    """Opens a room, or returns the one that the same request got before."""
    key = hash_token(idempotency_key) if idempotency_key else None
    take_lock("new room")  # Or requests that count at the same moment would all find room.
    execute_write(delete(Room).where(Room.expires_ms <= now_ms()))
    same_request = select(Room).filter_by(host_id=host.id, idempotency_key=key)
    for _ in range(MAX_TRIES):
        if earlier := key and db.session.scalar(same_request):
            if (earlier.game, earlier.mode, earlier.variant, earlier.seconds) != (
                game.id,
                mode,
                variant,
                seconds,
            ):
                detail = "That Idempotency-Key was used for another room."
                raise invalid("Idempotency-Key", detail, "key_reused")
            return earlier
        _check_limits(host)
        code = codes.new_code()
        insert = upsert(Room).values(
            code=code,
            host_id=host.id,
            game=game.id,
            mode=mode,
            variant=variant,
            seconds=seconds,
            secret=secrets.token_hex(32),
            created_ms=now_ms(),
            expires_ms=now_ms() + _lifetime_ms(),
            idempotency_key=key,
        )
        if execute_write(insert.on_conflict_do_nothing()):
            return db.session.get_one(Room, code)
    raise busy("No room could be opened just now. Try again.")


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
def start_round(code: str, countdown_seconds: int) -> Room:
    room = codes.lock_room(code)
    _require_not_ended(room)
    if room.starts_ms is None:
        room.starts_ms = now_ms() + countdown_seconds * 1000
        _set_bell(room, room.starts_ms + (room.seconds + room.extra_seconds) * 1000)
    return room


@transactional
def end_round(code: str) -> Room:
    room, at_ms = codes.lock_room(code), now_ms()
    if room.status_at(at_ms) != "ended":
        room.starts_ms = min(room.starts_ms or at_ms, at_ms)
        _set_bell(room, at_ms)
    return room


@transactional
def change_room(code: str, is_locked: bool | None, extra_seconds: int | None) -> Room:
    """Locks or opens the room, and sets how much time this round has been given in all."""
    room = codes.lock_room(code)
    if is_locked is not None:
        room.is_locked = is_locked
    if extra_seconds is not None and (added := extra_seconds - room.extra_seconds):
        if added < 0:
            detail = f"{room.extra_seconds} seconds were added already, and cannot be taken back."
            raise invalid("extra_seconds", detail)
        _require_not_ended(room)
        room.extra_seconds = extra_seconds
        if room.ends_ms is not None:
            _set_bell(room, room.ends_ms + added * 1000)
    publish_room(code)
    return room


@transactional
def open_round(code: str, number: int) -> Room:
    """Has the room wait for another round. Its members and their totals stay."""
    room = codes.lock_room(code)
    if number == room.round:
        return room
    if number != room.round + 1:
        raise Problem(409, "wrong_round", f"This is round {room.round}.", field="round")
    if not room.is_final_at(now_ms()):
        wait = 2 if room.status_at(now_ms()) == "ended" else None
        raise Problem(409, "round_not_over", "This round is not over yet.", retry_after=wait)
    ranked = {entry.standing["id"]: entry.tallies for entry in rank_members(room)}
    have_played = select(RoomMember).filter_by(room_code=code).where(RoomMember.attempts > 0)
    for member in db.session.scalars(have_played).all():
        member.tallies = ranked.get(member.id) or settled_tallies(room, member)
        member.attempts, member.play_id = 0, None
    room.round, room.extra_seconds, room.expires_ms = number, 0, now_ms() + _lifetime_ms()
    room.starts_ms = room.ends_ms = None
    publish_room(code)
    return room


@transactional
def delete_room(code: str) -> None:
    """Deletes a room with its nicknames and standings. Attempts that are under way end."""
    if codes.lock_room(code).status_at(now_ms()) == "running":
        set_closing_time(now_ms() - 1, RoomMember.room_code == code)
    db.session.execute(delete(Room).filter_by(code=code))
    publish_room(code)


def _lifetime_ms() -> int:
    return current_site.throttle.allowed(limits.ROOM_LIFETIME_DAYS) * DAY_MS


def _set_bell(room: Room, ends_ms: int) -> None:
    room.ends_ms, room.expires_ms = ends_ms, ends_ms + _lifetime_ms()
    present = (RoomMember.room_code == room.code, ~RoomMember.is_removed)
    set_closing_time(room.closes_ms, *present, RoomMember.player_id.is_not(None))
    publish_room(room.code)


def _require_not_ended(room: Room) -> None:
    if room.status_at(now_ms()) == "ended":
        raise Problem(409, "round_ended", "The round has ended. Start another round instead.")


def _check_limits(host: Player) -> None:
    throttle, count = current_site.throttle, select(func.count()).select_from(Room)
    hosted = db.session.scalar(count.where(Room.host_id == host.id)) or 0
    if throttle.is_reached(limits.MAX_ROOMS_PER_HOST, hosted):
        raise Problem(429, "too_many_rooms", f"You host {hosted} rooms already. Delete one first.")
    if throttle.is_reached(limits.MAX_ROOMS_PER_SITE, db.session.scalar(count) or 0):
        raise Problem(429, "too_many_rooms", "This site has as many rooms as it allows.")
