"""Moves a knockout on. No timer runs for it: whoever reads its room applies what is due."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from app.core import limits
from app.core.site import current_site, now_ms
from app.db import db, transactional
from app.models import Play, Room, RoomMember
from app.plays import log, referee
from app.plays.change import Change
from app.plays.loading import find_play
from app.rooms import bell
from app.rooms.knockout import scoring
from app.rooms.knockout.bracket import Bracket, Ending, Match
from app.rooms.storing import lock_room, publish_room


def forfeit_ms(room: Room, match: Match) -> int | None:
    """Returns when whoever has not come forfeits. A pause or an outage restarts the wait."""
    if not match.is_waiting or room.ends_ms is None or room.is_paused_at(now_ms()):
        return None
    since = (match.called_ms, room.starts_ms, room.resumes_ms, current_site.up_since_ms)
    wait_ms = current_site.throttle.allowed(limits.KNOCKOUT_WAIT_SECONDS) * 1000
    return max(each or 0 for each in since) + wait_ms


def catch_up(room: Room) -> Room:
    """Stores the results and forfeits that have come about since the room was last read."""
    if room.bracket and any(_is_due(room, each) for each in Bracket(room.bracket).open_matches()):
        return _catch_up(room.code)
    return room


@contextmanager
def editing(room: Room) -> Iterator[Bracket]:
    """Gives a locked room's bracket as it stands now, and stores what is done to it."""
    bracket = Bracket(room.bracket)
    _apply_due(room, bracket)
    yield bracket
    _apply_due(room, bracket)
    if (stored := bracket.to_stored()) != room.bracket:
        room.bracket = stored
        scoring.store_tallies(room, bracket)
        if bracket.final.ending and room.status_at(now_ms()) != "ended":
            _ring_bell(room, bracket.final)
        publish_room(room.code)


def update(room: Room) -> None:
    """Applies what is due to a locked room's bracket, if it has one."""
    if room.bracket:
        with editing(room):
            pass


def decide(room: Room, match: Match, winner: int | None, ending: Ending) -> None:
    """Gives a match its result. A play of it that is under way ends."""
    match.winner, match.ending = winner, ending
    scoring.store_attempts(room, match, stop_play(match))


def start_over(room: Room, match: Match, at_ms: int | None) -> None:
    """Takes a match's play and result away. With a time, it is called again from then."""
    stop_play(match)
    scoring.forget_attempts(room, match)
    match.start_over(at_ms)


def stop_play(match: Match) -> Play | None:
    """Ends a match's play with no winner, unless it has ended."""
    play = find_play(match.play) if match.play else None
    return play and referee.update_with_retry(play.id, Change.leave, play)


@transactional
def _catch_up(code: str) -> Room:
    update(room := lock_room(code))
    return room


def _ring_bell(room: Room, final: Match) -> None:
    """Ends the round when its final ended, however late that is noticed."""
    play = _current_play(final)
    ended_ms = min(play.updated_ms, now_ms()) if play and final.ending == "played" else now_ms()
    room.starts_ms, room.resumes_ms = min(room.starts_ms or 0, ended_ms), 0
    bell.set_bell(room, ended_ms)


def _is_due(room: Room, match: Match) -> bool:
    if room.status_at(now_ms()) == "ended" or _is_overdue(room, match):
        return True
    return match.play is not None and not _is_under_way(_current_play(match))


def _is_overdue(room: Room, match: Match) -> bool:
    due_ms = forfeit_ms(room, match)
    return due_ms is not None and due_ms <= now_ms()


def _is_under_way(play: Play | None) -> bool:
    return play is not None and play.status == "playing"


def _current_play(match: Match) -> Play | None:
    play = find_play(match.play) if match.play else None
    return play and referee.apply_deadlines(play)


def _apply_due(room: Room, bracket: Bracket) -> None:
    for match in bracket.open_matches():
        play = _current_play(match)
        if match.play and not _is_under_way(play):
            _take_result(room, match, play)
        if match.is_open and _is_overdue(room, match) and room.status_at(now_ms()) == "running":
            came = (each for each, came in zip(match.players, match.came, strict=True) if came)
            decide(room, match, next(came, None), "absent")
    has_ended = room.status_at(now_ms()) == "ended"
    bracket.fill(None if has_ended else now_ms())
    if has_ended:
        for match in bracket.open_matches():
            start_over(room, match, None)
    else:
        _forfeit_removed(room, bracket)


def _forfeit_removed(room: Room, bracket: Bracket) -> None:
    members = select(RoomMember.id).filter_by(room_code=room.code, is_removed=False)
    staying = set(db.session.scalars(members))
    for match in bracket.matches:
        if match.is_open and not staying.issuperset(match.players):
            decide(room, match, next((e for e in match.players if e in staying), None), "left")
            bracket.fill(now_ms())


def _take_result(room: Room, match: Match, play: Play | None) -> None:
    """Decides a match by its play, which has ended or is gone, or else has it played again."""
    if play is None:
        return start_over(room, match, now_ms())
    for entry in log.read_log(play, max(0, play.logged - 2)):
        if entry.turn is None and entry.fields["event"] == "forfeit":
            return decide(room, match, match.players[2 - entry.seat], "left")
    if seat := play.rules.winner(play.state):
        return decide(room, match, match.players[seat - 1], "played")
    match.draws += play.rules.is_played_out(play.state)
    if match.draws >= limits.MAX_DRAWS_PER_MATCH:
        return decide(room, match, secrets.choice(match.players), "lot")
    return start_over(room, match, now_ms())
