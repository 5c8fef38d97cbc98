"""Who sits in a match: turning up for it, leaving it, and going on at another device."""

from app.core.problems import Problem
from app.core.site import now_ms
from app.db import transactional
from app.duels.matches import deal_match
from app.models import Play, Player, Room, RoomMember
from app.plays import referee, starting
from app.plays.change import Change
from app.plays.loading import load_play
from app.plays.storing import update_plays
from app.rooms import codes
from app.rooms.knockout import progress
from app.rooms.knockout.bracket import Bracket, Match
from app.rooms.storing import lock_room
from app.rules.contract import Event
from app.rules.messages import Message


def current_match(room: Room, member: RoomMember, player: Player) -> Play:
    """Seats a member in their open match and returns its play, or raises 409."""
    bracket = Bracket(room.bracket)
    match = _require_open_match(bracket, member.id)
    if match.play and match.came[match.seat_of(member.id) - 1]:
        return load_play(match.play)
    starting.check_limits(player)
    return load_play(_turn_up(room.code, player))


def withdraw(room: Room, member: RoomMember) -> None:
    """Has a locked room's member lose the match that they sit in, if there is one."""
    if not room.bracket:
        return
    with progress.editing(room) as bracket:
        match = bracket.open_match_of(member.id)
        if match and match.came[(seat := match.seat_of(member.id)) - 1]:
            progress.decide(room, match, match.players[2 - seat], "left")


def call_again(room: Room, member: RoomMember) -> None:
    """Starts the open match of a locked room's member over, with a new wait."""
    if room.bracket:
        with progress.editing(room) as bracket:
            if match := bracket.open_match_of(member.id):
                progress.start_over(room, match, now_ms())


def hand_over(room: Room, member: RoomMember) -> None:
    """Gives a member's seat to the player who now holds the membership."""
    match = Bracket(room.bracket).open_match_of(member.id)
    if match and match.came[(seat := match.seat_of(member.id)) - 1]:
        update_plays(Play.id == match.play, **{f"seat{seat}_id": member.player_id})


def _require_open_match(bracket: Bracket, member_id: int) -> Match:
    if match := bracket.open_match_of(member_id):
        return match
    if not bracket.matches_of(member_id):
        raise Problem(
            409, "not_drawn", Message("This knockout was drawn without you. You can watch it.")
        )
    if bracket.is_out(member_id):
        raise Problem(
            409, "knocked_out", Message("You are out of this knockout. You can watch it.")
        )
    raise Problem(409, "no_match_yet", Message("Your next opponent is not known yet."))


@transactional
def _turn_up(code: str, player: Player) -> str:
    room = lock_room(code)
    member = codes.find_member(room, player)
    if member is None or not room.bracket or room.is_paused_at(now_ms()):
        raise Problem(409, "not_running", Message("The room has just changed. Look at it again."))
    with progress.editing(room) as bracket:
        match = _require_open_match(bracket, member.id)
        seat = match.seat_of(member.id)
        if match.play is None:
            match.play = _deal(room, seat, player.id)
        elif not match.came[seat - 1]:
            referee.update_with_retry(match.play, lambda change: _sit(change, seat, player.id))
        match.came[seat - 1] = True
        return match.play


def _deal(room: Room, seat: int, player_id: int) -> str:
    holders = [player_id if each == seat else None for each in (1, 2)]
    deal = deal_match(room.catalogue_entry, room.mode, holders)
    play = deal.play
    play.owner_id, play.room_code, play.kind = player_id, room.code, "contest"
    # Both players follow it. That also keeps it out of batches, which join no transaction.
    play.is_watched = True
    deal.store()
    return play.id


def _sit(change: Change, seat: int, player_id: int) -> None:
    if change.play.status == "playing":
        setattr(change.play, f"seat{seat}_id", player_id)
        change.apply_event(Event("seat", seat))
