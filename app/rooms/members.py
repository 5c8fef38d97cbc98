"""Joining and leaving a room, and what a host does to one member."""

from collections.abc import Sequence

from sqlalchemy import delete, func, select, update

from app.accounts.names import name_skeleton
from app.core import limits
from app.core.clock import HOUR_MS
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db, transactional
from app.models import Play, Player, Room, RoomMember
from app.plays.storing import update_plays
from app.rooms import codes, passes, tallies, teams
from app.rooms.knockout import seats
from app.rooms.storing import lock_room, publish_room, publish_standings, set_closing_time
from app.rules.messages import Message

MOVABLE_FOR_MS = 5 * 60_000


def is_returning(room: Room, player: Player | None, nickname: str) -> bool:
    """Says whether the player is a member already, and is not asking to become another."""
    own = codes.find_member(room, player)
    return own is not None and not own.is_removed and not _is_offered(_named(room, nickname))


@transactional
def join(code: str, player: Player, nickname: str) -> bool:
    """Makes the player a member under a validated nickname. Returns False if they were one."""
    room = lock_room(code)
    if is_returning(room, player, nickname):
        return False
    own, named = codes.find_member(room, player), _named(room, nickname)
    if own and own.is_barred:
        raise Problem(403, "removed", Message("The host has removed you from this room."))
    if named and _is_offered(named):
        _take_over(room, named, player, own)
        return False
    if room.is_locked and own is None:  # The host has said that a removed member may return.
        raise Problem(
            403, "room_locked", Message("The host has locked this room. Ask to be let in.")
        )
    _check_size(room)
    if own:
        # Coming back with the old attempts keeps them from being dealt a second time.
        _rename(room, own, nickname, may_keep=False)
        own.team, own.is_removed = teams.smallest_team(room), False
    elif named:
        raise _nickname_taken(named)
    else:
        _add(room, nickname, player_id=player.id, came_ms=now_ms(), team=teams.smallest_team(room))
    publish_standings(code)
    return True


def note_presence(member: RoomMember | None) -> None:
    """Notes that a member has opened the room. A page that polls writes once an hour."""

    @transactional
    def store(member_id: int, code: str) -> None:
        db.session.execute(update(RoomMember).filter_by(id=member_id).values(came_ms=now_ms()))
        publish_standings(code)

    if member and member.came_ms < now_ms() - HOUR_MS:
        store(member.id, member.room_code)


@transactional
def use_pass(code: str, player: Player, typed: str) -> None:
    """Makes the player the member whose pass this is, even in a locked room."""
    room = lock_room(code)
    member, own = passes.find_holder(room, typed), codes.find_member(room, player)
    if member is None:
        raise passes.no_such_pass()
    if member.is_removed or (own and own.is_barred):
        raise Problem(403, "removed", Message("The host has removed you from this room."))
    member.is_listed, member.came_ms = True, now_ms()
    if own is not member:
        _take_over(room, member, player, own)


@transactional
def replace_pass(code: str, member_id: int) -> passes.Pass:
    """Ends a member's pass, and the hold of the browser that has the member. The scores stay."""
    room = lock_room(code)
    member = _load_present(room, member_id)
    member.passes_replaced += 1
    member.is_listed = True
    seats.call_again(room, member)
    _vacate(room, member)
    publish_room(code)
    return passes.pass_of(room, member)


@transactional
def add_listed(code: str, nicknames: Sequence[str]) -> None:
    """Makes a member for each validated nickname that the room lacks, to be taken with its pass."""
    room = lock_room(code)
    for nickname in nicknames:
        named = _named(room, nickname)
        if named and named.is_removed:
            detail = f"“{nickname}” was removed from this room, so that nickname stays taken."
            raise Problem(409, "nickname_taken", detail, field="nicknames")
        if named:
            named.is_listed = True
        else:
            _check_size(room)
            _add(room, nickname, is_listed=True, team=teams.smallest_team(room))
    publish_room(code)


@transactional
def leave(code: str, player: Player) -> None:
    """Frees this browser for the next person. A score stays, and the host can hand it back."""
    room = lock_room(code)
    if (member := codes.find_member(room, player)) and not member.is_removed:
        _vacate(room, member)
        publish_room(code)


@transactional
def change_member(
    code: str, member_id: int, nickname: str | None, movable: bool | None, team: int | None
) -> None:
    room = lock_room(code)
    member = _load_present(room, member_id)
    if team is not None:
        teams.check_team(room, team)
        member.team = team
    if nickname is not None:
        _rename(room, member, nickname, may_keep=True)
    if movable is not None:
        member.movable_until_ms = now_ms() + MOVABLE_FOR_MS if movable else 0
    publish_room(code)


@transactional
def remove(code: str, member_id: int, may_return: bool) -> bool:
    """Removes a member. Returns False if they had been removed in that way before."""
    room = lock_room(code)
    member = _load_member(room, member_id)
    if member.is_removed and member.is_barred != may_return:
        return False
    member.is_removed, member.is_barred, member.movable_until_ms = True, not may_return, 0
    _stop_attempt(room, member)
    publish_room(code)
    return True


@transactional
def claim_memberships(guest_id: int, account_id: int) -> None:
    """Prepares for a guest's rooms and memberships to pass to an account, which keeps its own."""
    own_rooms = select(RoomMember.room_code).filter_by(player_id=account_id)
    doubled = select(RoomMember).filter_by(player_id=guest_id)
    for member in db.session.scalars(doubled.where(RoomMember.room_code.in_(own_rooms))).all():
        _vacate(lock_room(member.room_code), member)
        publish_room(member.room_code)
    db.session.execute(update(Room).filter_by(host_id=guest_id).values(idempotency_key=None))


@transactional
def release_player(player_id: int) -> None:
    """Keeps a player's rows in the standings, under their nicknames, once their plays are gone."""
    own_plays = select(Play.id).where(Play.seat1_id == player_id, Play.kind == "contest")
    affected = select(RoomMember.id, RoomMember.room_code).where(
        (RoomMember.player_id == player_id) | RoomMember.play_id.in_(own_plays)
    )
    for member_id, code in db.session.execute(affected.order_by(RoomMember.room_code)).all():
        room = lock_room(code)
        member = db.session.get_one(RoomMember, member_id, populate_existing=True)
        _stop_attempt(room, member)
        tallies.count_latest(room, RoomMember.id == member_id)
        if member.player_id == player_id and room.round == 1 and room.starts_ms is None:
            _vacate(room, member)
        elif member.player_id == player_id:
            member.player_id = None
        db.session.flush()
        publish_room(code)


def _named(room: Room, nickname: str) -> RoomMember | None:
    wanted = {"room_code": room.code, "name_skeleton": name_skeleton(nickname)}
    return db.session.scalar(select(RoomMember).filter_by(**wanted))


def _is_offered(member: RoomMember | None) -> bool:
    return member is not None and member.movable_until_ms > now_ms()


def _add(room: Room, nickname: str, **values: object) -> None:
    named = {"nickname": nickname, "name_skeleton": name_skeleton(nickname)}
    db.session.add(RoomMember(room_code=room.code, **named, **values))


def _rename(room: Room, member: RoomMember, nickname: str, may_keep: bool) -> None:
    named, old_name = _named(room, nickname), member.nickname
    if named and not (may_keep and named is member):
        # Only the host can bring a removed name back, such as after renaming the wrong member.
        if not (may_keep and named.is_removed and named.player_id is None):
            raise _nickname_taken(named)
        db.session.execute(delete(RoomMember).filter_by(id=named.id))
    member.nickname, member.name_skeleton = nickname, name_skeleton(nickname)
    db.session.flush()
    if named is not member:
        _check_removed_names(room)
        _add(room, old_name, is_removed=True)  # It only keeps the name taken.


def _take_over(room: Room, member: RoomMember, player: Player, own: RoomMember | None) -> None:
    """Moves a membership, with its unfinished attempt, to the player's device."""
    if own and own is not member:
        _vacate(room, own)
    member.player_id, member.movable_until_ms, member.came_ms = player.id, 0, now_ms()
    holder = {"owner_id": player.id, "seat1_id": player.id, "picture_id": None}
    update_plays(Play.id == member.play_id, Play.status == "playing", **holder)
    seats.hand_over(room, member)
    publish_room(room.code)


def _vacate(room: Room, member: RoomMember) -> None:
    _stop_attempt(room, member)
    if member.has_played or member.is_removed or member.is_listed or room.is_kept:
        member.player_id = None
    else:
        db.session.delete(member)
    db.session.flush()


def _stop_attempt(room: Room, member: RoomMember) -> None:
    seats.withdraw(room, member)
    if room.status_at(now_ms()) == "running":
        set_closing_time(now_ms() - 1, RoomMember.id == member.id)


def _load_member(room: Room, member_id: int) -> RoomMember:
    member = db.session.get(RoomMember, member_id)
    if member is None or member.room_code != room.code:
        raise _no_such_member()
    return member


def _load_present(room: Room, member_id: int) -> RoomMember:
    member = _load_member(room, member_id)
    if member.is_removed:
        raise _no_such_member()
    return member


def _no_such_member() -> Problem:
    return Problem(404, "no_such_member", Message("That player is not in this room."))


def _nickname_taken(holder: RoomMember) -> Problem:
    advice = Message("If it is yours, ask the host for your place.")
    if holder.is_removed:
        advice = Message("Try another.")
    elif holder.is_listed:
        advice = Message("If it is yours, use your pass.")
    return Problem(
        409,
        "nickname_taken",
        Message("That nickname is taken. {advice}", advice=advice),
        field="nickname",
    )


def _count(room: Room, is_removed: bool) -> int:
    wanted = (RoomMember.room_code == room.code, RoomMember.is_removed == is_removed)
    return db.session.scalar(select(func.count()).where(*wanted)) or 0


def _check_size(room: Room) -> None:
    count = _count(room, is_removed=False)
    if current_site.throttle.is_reached(limits.MAX_MEMBERS_PER_ROOM, count):
        raise Problem(
            403, "room_full", Message("This room is full, with {count} players.", count=count)
        )
    _check_removed_names(room)


def _check_removed_names(room: Room) -> None:
    count = _count(room, is_removed=True)
    if current_site.throttle.is_reached(limits.MAX_REMOVED_NAMES_PER_ROOM, count):
        detail = Message(
            "{count} names were removed from this room, which is the most. Open a new room.",
            count=count,
        )
        raise Problem(403, "room_full", detail)
