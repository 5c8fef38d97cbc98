"""What a host does to a knockout. Each action may safely be asked for twice."""

import secrets

from sqlalchemy import select

from app.core import limits
from app.core.problems import Problem, invalid
from app.core.site import now_ms
from app.db import db, transactional
from app.models import Room, RoomMember
from app.rooms import bell
from app.rooms.knockout import progress
from app.rooms.knockout.bracket import Bracket, Match
from app.rooms.storing import lock_room
from app.rules.messages import Message


def draw_bracket(room: Room) -> None:
    """Pairs the members who are present by lot, as a locked room's round starts, or raises 409."""
    if room.is_warm_up:
        raise invalid("warm_up", Message("A knockout has no warm-up."))
    members = select(RoomMember.id).filter_by(room_code=room.code, is_removed=False)
    present = list(db.session.scalars(members.where(RoomMember.present_at(now_ms()))))
    if len(present) < 2:
        raise Problem(409, "too_few_players", Message("A knockout needs at least 2 players."))
    if len(present) > (most := limits.MAX_KNOCKOUT_PLAYERS):
        detail = Message(
            "A knockout takes {most} players at most, and {present} are here.",
            most=most,
            present=len(present),
        )
        raise Problem(409, "too_many_players", detail)
    secrets.SystemRandom().shuffle(present)
    room.bracket = Bracket.draw(present).to_stored()
    progress.update(room)


def stop_matches(room: Room) -> None:
    """Ends the plays of a locked room that is about to be deleted."""
    for match in Bracket(room.bracket).open_matches():
        progress.stop_play(match)


@transactional
def award(code: str, match_id: int, winner: int) -> Room:
    """Gives a match to one of its players, whether or not it has a result."""
    room = _lock_knockout(code)
    with progress.editing(room) as bracket:
        match = _load_match(bracket, match_id)
        member = db.session.get(RoomMember, winner) if winner in match.players else None
        if member is None or member.is_removed:
            raise invalid("winner", Message("winner: that member does not play in this match."))
        if match.winner != winner:
            _clear_later_matches(room, bracket, match)
            progress.decide(room, match, winner, "awarded")
    return room


@transactional
def replay(code: str, match_id: int, attempt: int | None) -> Room:
    """Has a match played again, unless it has started over since `attempt`, or never began."""
    room = _lock_knockout(code)
    with progress.editing(room) as bracket:
        match = _load_match(bracket, match_id)
        is_fresh = match.is_open and match.play is None
        if attempt == match.attempt or (attempt is None and not is_fresh):
            _clear_later_matches(room, bracket, match)
            progress.start_over(room, match, now_ms())
            match.draws = 0
    return room


def _lock_knockout(code: str) -> Room:
    room = lock_room(code)
    if not room.bracket:
        raise _no_such_match()
    return room


def _load_match(bracket: Bracket, match_id: int) -> Match:
    if not 1 <= match_id <= len(bracket.matches):
        raise _no_such_match()
    match = bracket.matches[match_id - 1]
    if not all(match.players):
        raise Problem(409, "no_opponent", Message("That match does not have two players."))
    return match


def _clear_later_matches(room: Room, bracket: Bracket, match: Match) -> None:
    """Undoes what followed from a match's result, and so reopens a knockout that it ended."""
    later = list(bracket.later_matches(match))
    if any(each.ending in ("played", "lot", "awarded") for each in later):
        detail = Message("A later match has been decided since. Have that one played again first.")
        raise Problem(409, "later_match_decided", detail)
    if room.status_at(now_ms()) == "ended":
        if not bracket.final.ending:
            raise Problem(
                409, "round_ended", Message("The round has ended. Start another round instead.")
            )
        room.is_settled = False
        bell.set_bell(room, now_ms() + limits.MAX_KNOCKOUT_SECONDS * 1000)
    for each in later if match.ending else ():
        progress.start_over(room, each, None)
        each.draws = 0


def _no_such_match() -> Problem:
    return Problem(404, "no_such_match", Message("This round has no such match."))
